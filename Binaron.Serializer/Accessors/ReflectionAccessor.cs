using System.Reflection;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Where no code can be emitted, reaches the members that generated code cannot name.</summary>
internal sealed class ReflectionAccessor<T>(MemberModel[] members, ConstructorInfo? constructor) : Accessor<T>
{
    public override void Get(ref T owner, int member, ref Cell value) => value = Cell.Boxed(members[member].CanGet ? members[member].GetValue(owner!) : null);

    public override void Set(ref T owner, int member, ref Cell value)
    {
        MemberModel model = members[member];
        if (model is { ReturnsWritableReference: true, BackingField: null })
        {
            throw new BinaronException($"The member {model.Name} of {Faults.Name(typeof(T))} returns a reference, which only generated code can set. Make the type internal or public.") { Kind = BinaronErrorKind.Unsupported };
        }

        if (model.CanSet)
        {
            object boxed = owner!;
            model.SetValue(boxed, value.Box(model.Type));
            owner = (T)boxed;
        }
    }

    public override T Construct(Span<Cell> arguments)
    {
        if (constructor is null)
        {
            return Blank.Of<T>();
        }

        ParameterInfo[] parameters = constructor.GetParameters();
        object?[] values = new object?[parameters.Length];
        for (int i = 0; i < values.Length; i++)
        {
            Type type = parameters[i].ParameterType;
            values[i] = arguments[i].Box(type.IsByRef ? type.GetElementType()! : type);
        }

        return (T)constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, values, null);
    }
}
