namespace Binaron.Serializer.Tests.Support;

/// <summary>A failed check. The helpers raise their own, so that they also work in a program without a test framework.</summary>
public sealed class CheckException(string message, Exception? cause = null) : Exception(message, cause);
