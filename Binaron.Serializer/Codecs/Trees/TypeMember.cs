using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>
/// How an identifier travels through a value that has no type. A document, which is anything with JSON's data model, shows it as
/// a first member <c>$type</c>, and writes that back as a member, which typed readers accept. An <see cref="object"/> slot has
/// .NET's data model and shows no identifier, but keeps it aside in extension data.
/// </summary>
internal static class TypeMember
{
    public const string Name = Identifier.DefaultName;

    /// <summary>Gives the boxed identifier of the binary object that comes next, or null. False means stop.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool TryReadIdentifier<TReader>(ref TReader reader, out object? identifier)
        where TReader : struct, IWireReader, allows ref struct
    {
        bool isRead = reader.ReadIdentifier(Name, out Scalar scalar);
        identifier = isRead && scalar.Kind != ScalarKind.None ? ScalarText.Box(scalar) : null;
        return isRead;
    }
}
