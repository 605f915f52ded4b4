using System.Reflection;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>What the source generator produced for a type. It has the members that it could see, in the order that it expected.</summary>
/// <param name="parameters">Those of the constructor that it calls, if it calls one.</param>
/// <param name="members">Each is <c>g</c> or <c>-</c> for getting, <c>s</c> or <c>-</c> for setting, and the member's <see cref="Registrations.NameOf(MemberInfo)"/>.</param>
internal abstract class Precompiled(Type[]? parameters, string[] members)
{
    /// <summary>Whether a run is all the members that the generated code has.</summary>
    public bool IsAll(int first, int count) => first == 0 && count == members.Length;

    /// <summary>The member's number in the generated code, or -1.</summary>
    public int IndexOf(MemberModel member, bool isSetting)
    {
        string name = Registrations.NameOf(member.Info);
        for (int i = 0; i < members.Length; i++)
        {
            if (members[i].AsSpan(2).SequenceEqual(name))
            {
                return members[i][isSetting ? 1 : 0] == '-' ? -1 : i;
            }
        }

        return -1;
    }

    /// <summary>How many of these members, from the first on, follow each other in the generated code too.</summary>
    public int Covered(ReadOnlySpan<MemberModel> run, bool isSetting)
    {
        int first = run.IsEmpty ? -1 : IndexOf(run[0], isSetting), count = 0;
        while (first >= 0 && count < run.Length && IndexOf(run[count], isSetting) == first + count)
        {
            count++;
        }

        return count;
    }

    public bool Covers(MemberModel[] models, ConstructorInfo? constructor) =>
        (constructor is null || Calls(constructor))
        && Array.TrueForAll(models, model => (!model.CanGet || IndexOf(model, isSetting: false) >= 0) && (!model.CanSet || IndexOf(model, isSetting: true) >= 0));

    public bool Calls(ConstructorInfo? constructor) =>
        constructor is not null && parameters is not null
        && parameters.AsSpan().SequenceEqual(Array.ConvertAll(constructor.GetParameters(), static parameter => parameter.ParameterType));
}

internal abstract class Precompiled<T>(Type[]? parameters, string[] members) : Precompiled(parameters, members)
{
    public abstract WriteBody<TWriter, T> Writer<TWriter>(int first, int count)
        where TWriter : struct, IWireWriter, allows ref struct;

    public abstract ReadBody<TReader, T> Reader<TReader>(int first, ConstructorInfo? constructor)
        where TReader : struct, IWireReader, allows ref struct;

    public abstract WriteLane<TWriter, T> WriteLane<TWriter>(int first, int count)
        where TWriter : struct, IWireWriter, allows ref struct;

    /// <summary>It reads the <paramref name="arguments"/> in the order of the parameters. Slot <c>i</c> after those is member <c>first + i</c>.</summary>
    public abstract ReadLane<TReader, T> ReadLane<TReader>(int first, int count, ConstructorInfo? constructor, int arguments)
        where TReader : struct, IWireReader, allows ref struct;

    /// <summary>It uses reflection for whatever the generated code lacks.</summary>
    public abstract Accessor<T> Accessor(MemberModel[] models, ConstructorInfo? constructor);
}
