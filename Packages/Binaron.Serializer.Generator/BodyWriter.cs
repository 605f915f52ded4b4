using System.Text;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Writes the body of one type: in C#, what the library's MemberCode emits. What it cannot name it leaves to reflection.</summary>
internal sealed class BodyWriter
{
    private const string Library = "global::Binaron.Serializer.Generated.";

    /// <summary>The library passes constants when it wants all the members, and the checks on the run then fold away.</summary>
    private const string Inline = "[global::System.Runtime.CompilerServices.MethodImpl(global::System.Runtime.CompilerServices.MethodImplOptions.AggressiveInlining)]";

    private readonly ObjectModel _model;
    private readonly Naming _naming;
    private readonly Backdoors _backdoors;
    private readonly List<Access> _members;
    private readonly string? _construction;

    public BodyWriter(ObjectModel model, Naming naming, Backdoors backdoors)
    {
        (_model, _naming, _backdoors) = (model, naming, backdoors);
        _members = [.. model.Members
            .Where(member => !member.IsForVersion4Only && naming.CanName(member.Type) && naming.CanName(member.Symbol.ContainingType))
            .Select(member => new Access(member, Get(member), Set(member)))];
        _construction = model.Constructor is { } constructor ? Construction(constructor) : null;
    }

    private string Type => Naming.Of(_model.Type);

    private string Owner => $"global::System.Runtime.CompilerServices.Unsafe.As<byte, {Type}>(ref owner)";

    private string HoldOwner => _model.Type.IsValueType ? $"ref var o = ref {Owner};" : $"var o = {Owner};";

    /// <summary>The expression that describes the body to the library.</summary>
    public string Describe(string name)
    {
        IEnumerable<string> parameters = (_model.Constructor?.Parameters ?? []).Select(parameter =>
            $"typeof({Naming.Of(parameter.Type)}){(parameter.RefKind == RefKind.None ? "" : ".MakeByRefType()")}");
        IEnumerable<string> members = _members.Select(access =>
            Naming.Literal($"{(access.Get is null ? '-' : 'g')}{(access.Set is null ? '-' : 's')}{ReflectionNames.OfMember(access.Member.Symbol)}"));
        return $"{Library}GeneratedCode.Body<{Type}, {name}>({(_construction is null ? "null" : $"[{string.Join(", ", parameters)}]")}, [{string.Join(", ", members)}])";
    }

    public string Declare(string name) => $$"""

            file readonly struct {{name}} : {{Library}}IBody
            {
                {{Inline}}
                static int {{Library}}IBody.Write<TWriter, TOps>(ref TWriter writer, ref byte owner, object slots, int first, int from, int until)
                {
                    {{HoldOwner}}
        {{Writes()}}            return -1;
                }

                {{Inline}}
                static int {{Library}}IBody.Read<TReader, TOps>(ref TReader reader, ref byte owner, object slots, int first, int from, int until)
                {
                    {{HoldOwner}}
        {{Reads()}}            return until;
                }

                {{Inline}}
                static int {{Library}}IBody.Construct<TReader, TOps>(ref TReader reader, ref byte owner, object slots)
                {
        {{_construction ?? "            throw new global::System.Diagnostics.UnreachableException();\n"}}        }
            }

        """;

    private static string Operation(ITypeSymbol type) =>
        type.SpecialType == SpecialType.System_String ? "TOps.Text"
        : type is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable ? $"TOps.Nullable<{Naming.Of(nullable.TypeArguments[0])}>"
        : $"TOps.{(type.IsValueType ? "Value" : "Reference")}<{Naming.Of(type)}>";

    private static void Line(StringBuilder source, string line) => source.Append(' ', 12).Append(line).Append('\n');

    private StringBuilder Enter()
    {
        var source = new StringBuilder();
        if (_members.Count > 1)
        {
            Line(source, $"if (first + from != 0) switch (first + from) {{ {string.Concat(Enumerable.Range(1, _members.Count - 1).Select(i => $"case {i}: goto m{i}; "))}}}");
        }

        return source;
    }

    private StringBuilder Writes()
    {
        StringBuilder source = Enter();
        for (int i = 0; i < _members.Count; i++)
        {
            Line(source, i == 0 ? "" : $"if (until == {i} - first) return -1;");
            Line(source, _members[i].Get is { } get ? $"m{i}: if (!{Operation(_members[i].Member.Type)}(ref writer, {get}, slots, {i} - first)) return {i} - first;" : $"m{i}: ;");
        }

        return source;
    }

    private StringBuilder Reads()
    {
        StringBuilder source = Enter();
        for (int i = 0; i < _members.Count; i++)
        {
            (ITypeSymbol type, string? get, string? set) = (_members[i].Member.Type, _members[i].Get, _members[i].Set);
            Line(source, i == 0 ? "" : $"if (until == {i} - first{(set is null ? "" : $" || !TOps.IsNext(ref reader, slots, {i} - first)")}) return {i} - first;");
            if (set is null)
            {
                Line(source, $"m{i}: ;");
                continue;
            }

            bool lends = get is not null && !type.IsValueType && type.SpecialType != SpecialType.System_String;
            Line(source, $"m{i}: {{");
            Line(source, $"    {Naming.Of(type)} value = {(lends ? $"TOps.WantsInitial(slots, {i} - first) ? {get} : " : "")}default;");
            Line(source, $"    int outcome = {Operation(type)}(ref reader, ref value, slots, {i} - first);");
            Line(source, $"    if (outcome == 1) {set};");
            Line(source, $"    else if (outcome == 0) return ~({i} - first);");
            Line(source, "}");
        }

        return source;
    }

    private string? Construction(IMethodSymbol constructor)
    {
        bool hasRequired = _model.Type.Levels().SelectMany(level => level.GetMembers()).Any(member => member is IPropertySymbol { IsRequired: true } or IFieldSymbol { IsRequired: true });
        bool isDirect = _naming.CanUse(constructor) && !hasRequired && constructor.Parameters.All(parameter => parameter.RefKind == RefKind.None);
        if (!constructor.Parameters.All(parameter => _naming.CanName(parameter.Type)) || (isDirect ? $"new {Type}" : _backdoors.To(constructor)) is not { } call)
        {
            return null;
        }

        var source = new StringBuilder();
        List<IParameterSymbol> parameters = [.. constructor.Parameters];
        Line(source, $"int result; {string.Concat(parameters.Select(parameter => $"{Naming.Of(parameter.Type)} p{parameter.Ordinal} = default; "))}");
        for (int i = 0; i < parameters.Count; i++)
        {
            Line(source, i == 0 ? "" : $"if (!TOps.IsNext(ref reader, slots, {i})) {{ result = {i}; goto spill; }}");
            Line(source, $"result = {Operation(parameters[i].Type)}(ref reader, ref p{i}, slots, {i});");
            Line(source, $"if (result != 1) {{ if (result == 0) {{ result = ~{i}; goto spill; }} p{i} = TOps.Absent<{Naming.Of(parameters[i].Type)}>(slots, {i}); }}");
        }

        Line(source, $"if (!TOps.IsComplete(ref reader, slots, {parameters.Count})) {{ result = {parameters.Count}; goto spill; }}");
        Line(source, $"{Owner} = {call}({string.Join(", ", parameters.Select(parameter => $"{(parameter.RefKind == RefKind.None ? "" : "ref ")}p{parameter.Ordinal}"))});");
        Line(source, "return int.MaxValue;");
        Line(source, $"spill: {string.Concat(parameters.Select(parameter => $"TOps.Spill(ref reader, p{parameter.Ordinal}, {parameter.Ordinal}, result); "))}");
        Line(source, "return result;");
        return source.ToString();
    }

    private string? Get(Member member)
    {
        ISymbol? target = member.Symbol as IFieldSymbol ?? (ISymbol?)member.Getter;
        string? get = target is null ? null : IsDirect(member, target) ? Direct(member) : Through(target, "");
        return get is not null && member.Type.TypeKind == TypeKind.Dynamic ? $"(object){get}" : get;
    }

    private string? Set(Member member) => member switch
    {
        { Symbol: IFieldSymbol { IsReadOnly: false } } or { Setter: null, Getter.ReturnsByRef: true } when member.Type.TypeKind != TypeKind.Dynamic =>
            Get(member) is { } place ? $"{place} = value" : null,
        { Symbol: IFieldSymbol { IsReadOnly: false } field } => IsDirect(member, field) ? $"{Direct(member)} = value" : null,
        { Setter: { } setter } => !setter.IsInitOnly && IsDirect(member, setter) ? $"{Direct(member)} = value" : Through(setter, ", value"),
        _ => null,
    };

    private bool IsDirect(Member member, ISymbol target) =>
        member.Symbol.CanBeReferencedByName && _naming.CanUse(member.Symbol) && _naming.CanUse(target) && target.ContainingType.IsSame(member.Symbol.ContainingType);

    /// <summary>The cast reaches a member that a derived type hides.</summary>
    private string Direct(Member member) =>
        $"{(_model.Type.IsValueType || member.Symbol.ContainingType.IsSame(_model.Type) ? "o" : $"(({Naming.Of(member.Symbol.ContainingType)})o)")}.@{member.Symbol.Name}";

    private string? Through(ISymbol target, string arguments) => _backdoors.To(target) is { } call ? $"{call}({(_model.Type.IsValueType ? "ref " : "")}o{arguments})" : null;

    /// <summary>A member, with the expression that gets it and the one that sets it from <c>value</c>, where there is one.</summary>
    private record struct Access(Member Member, string? Get, string? Set);
}
