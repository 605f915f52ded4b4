using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs;

/// <summary>
/// Creates the codecs of one type, for any format. Its type arguments are all that the codecs need, so a binding
/// is the only thing that has to be instantiated by reflection, or by generated code under Native AOT.
/// A codec asks the rules for the codecs of its parts when it is first used, never while it is being created,
/// so recursive types need no special care.
/// </summary>
internal abstract class Binding
{
    /// <summary>Instantiates a generic binding that has a parameterless constructor.</summary>
    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "Generated code makes the instantiations reachable, and a missing one is reported.")]
    [UnconditionalSuppressMessage("Trimming", "IL2055", Justification = "No binding asks anything of its type arguments that generated code does not keep.")]
    public static Binding Create([DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.PublicParameterlessConstructor)] Type definition, params Type[] arguments)
    {
        try
        {
            return (Binding)Activator.CreateInstance(definition.MakeGenericType(arguments))!;
        }
        catch (NotSupportedException missing) when (!RuntimeFeature.IsDynamicCodeSupported)
        {
            string name = Faults.Name(arguments[0]);
            name = definition == typeof(Scalars.NullableBinding<>) ? $"{name}?"
                : definition == typeof(Collections.PriorityQueueBinding<,>) ? $"PriorityQueue<{name}, {Faults.Name(arguments[1])}>"
                : name;
            throw new BinaronException(Unregistered.Describe(name), missing) { Kind = BinaronErrorKind.Unsupported };
        }
    }

    /// <summary>What values of the bound type hold or travel as.</summary>
    public virtual Outline Describe(Rules rules, Type type) => new AnyOutline();

    /// <summary>Why no value can be written, and why none can be constructed when reading. Most types have neither.</summary>
    public virtual (string? Unwritable, string? Unreadable) FindFaults(Rules rules) => default;

    /// <summary>Returns an <see cref="Encoder{TWriter, T}"/> of the bound type.</summary>
    public abstract Encoder<TWriter> CreateEncoder<TWriter>(Rules rules)
        where TWriter : struct, IWireWriter, allows ref struct;

    /// <summary>Returns a <see cref="Decoder{TReader, T}"/> of the bound type.</summary>
    public abstract Decoder<TReader> CreateDecoder<TReader>(Rules rules)
        where TReader : struct, IWireReader, allows ref struct;
}
