using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The encoder of a slot that is declared as an object's type.</summary>
internal interface IObjectEncoder<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>An encoder for a get-only member, whose initializer shows the reader one derived type without an identifier.</summary>
    Encoder<TWriter> Expecting(MemberContract member);
}

/// <summary>Writes a slot that is declared as a class or struct. It decides as which type, and a <see cref="MemberWriter{TWriter, T}"/> does the rest.</summary>
internal sealed class ObjectEncoder<TWriter, T>(Rules rules, MemberContract? member = null) : WriteLaneOwner<TWriter, T>, IObjectEncoder<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly Type _type = typeof(T);

    /// <summary>Whether a value of exactly this type may need an identifier; null until that is known.</summary>
    private bool? _isIdentified;

    private TypeChoice<TWriter>? _asObject;

    private MemberWriter<TWriter, T> Members => field ??= new(rules, rules.ContractOf(_type));

    private TypeChoices<TWriter> Choices => field ??= new(rules, _type, this, member);

    public Encoder<TWriter> Expecting(MemberContract member) => new ObjectEncoder<TWriter, T>(rules, member);

    public override bool Write(ref TWriter writer, T value) => Fastest is var lane && lane != this ? lane.Write(ref writer, value) : WriteAny(ref writer, value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public override bool WriteAny(ref TWriter writer, T value)
    {
        if (!typeof(T).IsValueType && value is null)
        {
            writer.WriteNull();
            return true;
        }

        Type type = typeof(T).IsValueType ? _type : value!.GetType();
        if (!ReferenceEquals(type, _type))
        {
            return Choices.For(type).Write(ref writer, value!);
        }

        if (_isIdentified is null && TryInstallLane())
        {
            return Fastest.Write(ref writer, value);
        }

        EncodedIdentifier? identifier = null;
        return (_isIdentified == false || Choices.For(type).Identify(writer.Context, out identifier)) && Members.Write(ref writer, value, identifier);
    }

    public override bool WriteUntyped(ref TWriter writer, object value) =>
        (_asObject ??= new TypeChoices<TWriter>(rules, typeof(object), null, null).For(_type)).Write(ref writer, value);

    /// <summary>Invariant: the value is a <typeparamref name="T"/>, since a <see cref="TypeChoice{TWriter}"/> has chosen this encoder for its type.</summary>
    public override bool WriteAs(ref TWriter writer, object value, EncodedIdentifier? identifier)
    {
        T typed = typeof(T).IsValueType ? (T)value : Unsafe.As<object, T>(ref value);
        bool mayUseLane = identifier is null && ReferenceEquals(value.GetType(), _type) && (Fastest != this || (_isIdentified is null && TryInstallLane()));
        return mayUseLane ? Fastest.Write(ref writer, typed) : Members.Write(ref writer, typed, identifier);
    }

    public override bool DeferAfter(WriteContext context, T value, int index) => Members.DeferAfter(context, value, index);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool TryInstallLane()
    {
        WriteLayout<TWriter> layout = Members.Layout;
        bool isIdentified = (layout.Contract.Polymorphism is not null || rules.Key.ProviderBases.Types.Length > 0) && Choices.For(_type).MayIdentify;
        _isIdentified = isIdentified;
        if (isIdentified || !layout.IsPlain || Bodies.WriteLane<TWriter, T>(layout.Recipe) is not { } lane)
        {
            return false;
        }

        Fastest = lane.For(this, layout.Shape, layout.Slots);
        return true;
    }
}
