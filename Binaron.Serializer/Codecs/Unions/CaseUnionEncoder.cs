using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Unions;

internal sealed class CaseUnionEncoder<TWriter, T>(Rules rules, CaseUnionBinding union) : Encoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly ValueGetter _valueOf = GetterOf(union.Model.ValueGetter);
    private readonly Shape _shape = TWriter.CreateShape([CaseUnionBinding.ValueName]);
    private readonly EncodedName _name = TWriter.EncodeName(CaseUnionBinding.ValueName, rules.NameEncoder);
    private readonly Case?[] _cases = new Case?[union.Model.Cases.Length];

    private delegate object? ValueGetter(ref T union);

    public override bool AllowsShortcut => false;

    public override bool Write(ref TWriter writer, T value)
    {
        if (value is null || _valueOf(ref value) is not { } held)
        {
            writer.WriteNull();
            return true;
        }

        Type type = held.GetType();
        int index = union.CaseOf(type);
        if (index < 0)
        {
            return writer.Context.Fail($"The union {Faults.Name(typeof(T))} holds a {Faults.Name(type)}, which is none of its cases.");
        }

        CaseModel model = union.Model.Cases[index];
        Case item = _cases[index] ??= new(rules.Encoder<TWriter>(model.Type), union.IsInline(rules, model.Type), EncodedIdentifier.Of<TWriter>(new(Identifier.DefaultName, model.Name), rules.NameEncoder));
        if (!item.IsInline)
        {
            return Wrap(ref writer, item.Encoder, held, item.Identifier.Identifier);
        }

        if (type == model.Type || Proxies.EntityOf(type) == model.Type)
        {
            return item.Encoder.WriteAs(ref writer, held, item.Identifier);
        }

        return IsProvidedFor(type)
            ? item.Encoder.WriteBoxed(ref writer, held)
            : writer.Context.Fail($"The union {Faults.Name(typeof(T))} holds a {Faults.Name(type)}, which would be read back as its case {model.Name}. "
                + $"Make it a case, or list it on {model.Name} with [JsonDerivedType] or in a TypeMap.");
    }

    private static ValueGetter GetterOf(MethodInfo getter)
    {
        if (typeof(T).IsValueType && getter.DeclaringType == typeof(T))
        {
            return getter.CreateDelegate<ValueGetter>();
        }

        var invoker = MethodInvoker.Create(getter);
        return (ref union) => invoker.Invoke(union);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferEnd(WriteContext context, Form form) => context.Defer(default, (ref TWriter writer) =>
    {
        writer.EndObject(form);
        return true;
    });

    private bool IsProvidedFor(Type type) => Array.Exists(rules.Key.ProviderBases.Types, type.IsAssignableTo);

    private bool Wrap(ref TWriter writer, Encoder<TWriter> encoder, object value, Identifier identifier)
    {
        Form form = writer.BeginObject(_shape, identifier);
        if (form == Form.Failed)
        {
            return false;
        }

        if (form == Form.Named)
        {
            writer.WriteName(in _name);
        }

        if (!encoder.WriteBoxed(ref writer, value) || writer.Context.IsFull)
        {
            return DeferEnd(writer.Context, form);
        }

        writer.EndObject(form);
        return true;
    }

    private sealed record Case(Encoder<TWriter> Encoder, bool IsInline, EncodedIdentifier Identifier);
}
