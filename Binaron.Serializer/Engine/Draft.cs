namespace Binaron.Serializer.Engine;

/// <summary>
/// An object that has been read but has no instance yet. It stands for a member's value that comes before the owner's constructor
/// can run, so that the member's initial object gets just what the message held, and its callbacks, as if it had been there.
/// </summary>
/// <param name="context">The call's context.</param>
/// <param name="initial">What the member holds now that its owner exists.</param>
/// <returns>The finished object, which is another one if <paramref name="initial"/> cannot take the values; or null after a fault.</returns>
internal delegate object? Draft(ReadContext context, object? initial);
