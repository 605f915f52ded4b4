using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Checks that an object which has been read shows a member as the message holds it.</summary>
/// <param name="type">The object's type.</param>
/// <param name="member">The member.</param>
/// <param name="fields">What it depends on that reading may not restore.</param>
internal sealed class Verification(Type type, MemberContract member, (string Text, FieldInfo First) fields)
{
    public string Doubt => StateFaults.MayNotBeRestored(type, member.Model.Name, fields);

    /// <summary>A getter that throws for want of its state does not show the value either.</summary>
    public static bool Shows(MemberModel member, object owner, object? value)
    {
        try
        {
            return Sameness.ShowsSame(member.GetValue(owner), value);
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            return false;
        }
    }

    public string? Check(object owner, object? value) => Shows(member.Model, owner, value) ? null : StateFaults.NotRestored(type, member.Model.Name, fields);
}
