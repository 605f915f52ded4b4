using System.Reflection;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Generated;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>What the source generator produced for a type. It has the members that it could see, in the order that it expected.</summary>
/// <param name="parameters">Those of the constructor that it calls, if it calls one.</param>
/// <param name="members">Its members.</param>
internal abstract class Precompiled<T>(GeneratedParameter[]? parameters, GeneratedMember[] members)
{
    protected int Count => members.Length;

    /// <summary>Whether these are the generated code's first members, in its order.</summary>
    public bool BeginsWith(MemberModel[] models)
    {
        bool begins = models.Length <= members.Length;
        for (int i = 0; begins && i < models.Length; i++)
        {
            begins = members[i].Name == Registrations.NameOf(models[i].Info);
        }

        return begins;
    }

    public bool Covers(MemberModel[] models, ConstructorInfo? constructor) =>
        (constructor is null || Calls(constructor)) && Array.TrueForAll(models, model => (!model.CanGet || GetterOf(model) >= 0) && (!model.CanSet || SetterOf(model) >= 0));

    public abstract WriteBody<TWriter, T> Writer<TWriter>(Recipe recipe)
        where TWriter : struct, IWireWriter, allows ref struct;

    public abstract ReadBody<TReader, T> Reader<TReader>(Recipe recipe)
        where TReader : struct, IWireReader, allows ref struct;

    public abstract WriteLane<TWriter, T> WriteLane<TWriter>(Recipe recipe)
        where TWriter : struct, IWireWriter, allows ref struct;

    /// <summary>Null if the generator expected the constructor to take other members.</summary>
    public abstract ReadLane<TReader, T>? ReadLane<TReader>(Recipe recipe)
        where TReader : struct, IWireReader, allows ref struct;

    /// <summary>It uses reflection for whatever the generated code lacks.</summary>
    public abstract Accessor<T> Accessor(MemberModel[] models, ConstructorInfo? constructor);

    /// <summary>The member's number in the generated code, or -1.</summary>
    protected int IndexOf(MemberModel model)
    {
        string name = Registrations.NameOf(model.Info);
        return Array.FindIndex(members, member => member.Name == name);
    }

    protected int GetterOf(MemberModel model) => IndexOf(model) is >= 0 and int index && members[index].CanGet ? index : -1;

    protected int SetterOf(MemberModel model) => IndexOf(model) is >= 0 and int index && members[index].CanSet ? index : -1;

    protected bool Calls(ConstructorInfo? constructor) =>
        constructor is not null && parameters is not null
        && constructor.GetParameters().Select(static parameter => parameter.ParameterType).SequenceEqual(parameters.Select(static parameter => parameter.Type));

    /// <summary>Whether the generated code reads the constructor's arguments from the same members as the recipe does.</summary>
    protected bool Constructs(Recipe recipe) =>
        Calls(recipe.Constructor) && BeginsWith(recipe.Members[..recipe.Early]) && parameters!.Select(static parameter => parameter.Member).SequenceEqual(recipe.Places);
}
