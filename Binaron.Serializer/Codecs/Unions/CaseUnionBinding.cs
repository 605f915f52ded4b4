using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Unions;

/// <summary>
/// A C# union travels as an object whose identifier is its case's name. That is the value itself if it is a plain object, and
/// otherwise has the value as its one member. A union that holds nothing is null.
/// </summary>
internal abstract class CaseUnionBinding : Binding
{
    public const string ValueName = "$value";

    private Func<Type, bool>? _isObject;

    public UnionModel Model { get; private set; } = null!;

    /// <summary>Null if the type is no union.</summary>
    /// <param name="type">The type.</param>
    /// <param name="isObject">Whether a case is an object with no identifiers of its own, if the rules' bindings do not show that.</param>
    public static Binding? TryBind(Type type, Func<Type, bool>? isObject = null)
    {
        if (type.Assembly == typeof(object).Assembly || !Annotations.Of(type).IsUnion || UnionModel.Of(type) is not { } model)
        {
            return null;
        }

        var binding = (CaseUnionBinding)Create(typeof(CaseUnionBinding<>), type);
        (binding.Model, binding._isObject) = (model, isObject);
        return binding;
    }

    public override Outline Describe(Rules rules, Type type)
    {
        return new CasesOutline(Identifier.DefaultName, Array.ConvertAll(Model.Cases, Case)) { HasNull = true };

        CaseOutline Case(CaseModel item) => IsInline(rules, item.Type)
            ? new(item.Name, new Site(rules, item.Type))
            : new(item.Name, null, [new(ValueName, new(rules, item.Type)) { IsRequired = true, RefusesNullOnWrite = true, RefusesNullOnRead = true }]);
    }

    /// <summary>Whether a case's value is itself the object that carries the identifier.</summary>
    public bool IsInline(Rules rules, Type type) =>
        _isObject?.Invoke(type) ?? (!type.IsAbstract && rules.BindingOf(type) is ObjectBinding && rules.ContractOf(type).Polymorphism is null);

    /// <summary>The place of the case that is this type, or else of the nearest that it can be assigned to, or -1.</summary>
    public int CaseOf(Type type)
    {
        CaseModel[] cases = Model.Cases;
        int found = -1;
        for (int i = 0; i < cases.Length; i++)
        {
            if (cases[i].Type == type)
            {
                return i;
            }
        }

        for (int i = 0; i < cases.Length; i++)
        {
            if (cases[i].Type.IsAssignableFrom(type) && (found < 0 || cases[found].Type.IsAssignableFrom(cases[i].Type)))
            {
                found = i;
            }
        }

        return found;
    }
}

internal sealed class CaseUnionBinding<T> : CaseUnionBinding
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new CaseUnionEncoder<TWriter, T>(rules, this);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new CaseUnionDecoder<TReader, T>(rules, this);
}
