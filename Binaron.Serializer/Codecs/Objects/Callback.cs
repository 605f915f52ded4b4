namespace Binaron.Serializer.Codecs.Objects;

internal static class Callback
{
    /// <summary>Runs a serialization callback, if there is one, and keeps what it changed in a struct.</summary>
    public static void Invoke<T>(Action<object>? callback, ref T owner)
    {
        if (callback is not null)
        {
            object boxed = owner!;
            callback(boxed);
            owner = (T)boxed;
        }
    }
}
