namespace Binaron.Serializer.Engine;

/// <summary>A stream that is told a message's length, if all of it was produced before the first asynchronous write.</summary>
internal interface ILengthObserver
{
    void OnLengthKnown(int length);
}
