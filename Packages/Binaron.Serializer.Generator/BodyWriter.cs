using System.Text;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Writes the body of one type: in C#, what the library emits. What it cannot name it leaves to reflection.</summary>
internal sealed class BodyWriter
{
    private const string Library = "global::Binaron.Serializer.Generated.";
    private const string Result = Library + "BodyResult";
    private const string Outcome = Library + "MemberOutcome";
    private const string Unreachable = "            throw new global::System.Diagnostics.UnreachableException();\n";

    /// <summary>The library passes constants when it wants all the members, and the checks on the run then fold away.</summary>
    private const string Inline = "[global::System.Runtime.CompilerServices.MethodImpl(global::System.Runtime.CompilerServices.MethodImplOptions.AggressiveInlining)]";

    private readonly ObjectModel _model;
    private readonly Naming _naming;
    private readonly Backdoors _backdoors;
    private readonly List<Access> _members;

    /// <summary>What calls the constructor, if generated code can.</summary>
    private readonly string? _constructor;

    private readonly List<IParameterSymbol> _parameters;

    /// <summary>For each parameter, the member that is expected to give its value, or -1.</summary>
    private readonly List<int> _places = [];

    public BodyWriter(ObjectModel model, Naming naming, Backdoors backdoors)
    {
        (_model, _naming, _backdoors) = (model, naming, backdoors);
        _members = [.. model.Members
            .Where(member => !member.IsForVersion4Only && naming.CanName(member.Type) && naming.CanName(member.Symbol.ContainingType))
            .Select(member => new Access(member, Get(member), Set(member)))];
        _constructor = model.Constructor is { } constructor ? Call(constructor) : null;
        _parameters = _constructor is null ? [] : [.. model.Constructor!.Parameters];
        foreach (IParameterSymbol parameter in _parameters)
        {
            int place = _members.FindIndex(access => IsNamed(access.Member, parameter));
            _places.Add(_places.Contains(place) ? -1 : place);
        }
    }

    private string Type => Naming.Of(_model.Type);

    private string Owner => $"global::System.Runtime.CompilerServices.Unsafe.As<byte, {Type}>(ref owner)";

    private string HoldOwner => _model.Type.IsValueType ? $"ref var o = ref {Owner};" : $"var o = {Owner};";

    /// <summary>The expression that describes the body to the library.</summary>
    public string Describe(string name)
    {
        IEnumerable<string> parameters = _parameters.Select(parameter =>
            $"new(typeof({Naming.Of(parameter.Type)}){(parameter.RefKind == RefKind.None ? "" : ".MakeByRefType()")}, {_places[parameter.Ordinal]})");
        IEnumerable<string> members = _members.Select(access =>
            $"new({Naming.Literal(ReflectionNames.OfMember(access.Member.Symbol))}, canGet: {(access.Get is null ? "false" : "true")}, canSet: {(access.Set is null ? "false" : "true")})");
        return $"{Library}GeneratedCode.Body<{Type}, {name}>({(_constructor is null ? "null" : $"[{string.Join(", ", parameters)}]")}, [{string.Join(", ", members)}])";
    }

    public string Declare(string name) => $$"""

            file readonly struct {{name}} : {{Library}}IBody
            {
                {{Inline}}
                static {{Result}} {{Library}}IBody.Write<TWriter, TOps>(ref TWriter writer, ref byte owner, object slots, int offset, int from, int until)
                {
                    {{HoldOwner}}
        {{Writes()}}            return {{Result}}.Done;
                }

                {{Inline}}
                static {{Result}} {{Library}}IBody.Read<TReader, TOps>(ref TReader reader, ref byte owner, object slots, int offset, int from, int until)
                {
                    {{HoldOwner}}
        {{Reads()}}            return {{Result}}.Before({{_members.Count}} - offset);
                }

                {{Inline}}
                static {{Result}} {{Library}}IBody.Construct<TReader, TOps>(ref TReader reader, ref byte owner, object slots)
                {
        {{(_constructor is null ? Unreachable : Construction())}}        }

                {{Inline}}
                static void {{Library}}IBody.Create(ref byte owner, {{Library}}ConstructorArguments arguments)
                {
        {{(_constructor is null ? Unreachable : Creation())}}        }
            }

        """;

    private static bool IsNamed(Member member, IParameterSymbol parameter) => member.Symbol.Name.TrimStart('_').Equals(parameter.Name.TrimStart('_'), StringComparison.OrdinalIgnoreCase);

    private static string Operation(ITypeSymbol type) => type switch
    {
        { SpecialType: SpecialType.System_String } => "TOps.Text",
        INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable => $"TOps.Nullable<{Naming.Of(nullable.TypeArguments[0])}>",
        _ => $"TOps.{(type.TypeKind == TypeKind.Enum || Known.IsScalar(type) ? "Value" : "Composite")}<{Naming.Of(type)}>",
    };

    private static void Line(StringBuilder source, string line) => source.Append(' ', 12).Append(line).Append('\n');

    private StringBuilder Enter()
    {
        var source = new StringBuilder();
        if (_members.Count > 1)
        {
            Line(source, $"if (offset + from != 0) switch (offset + from) {{ {string.Concat(Enumerable.Range(1, _members.Count - 1).Select(i => $"case {i}: goto m{i}; "))}}}");
        }

        return source;
    }

    private StringBuilder Writes()
    {
        StringBuilder source = Enter();
        for (int i = 0; i < _members.Count; i++)
        {
            string slot = $"slots, {i} - offset", write = $"TOps.Detour(ref writer, ref owner, {slot})";
            if (_members[i].Get is { } get)
            {
                write = $"(TOps.Detours({slot}) ? {write} : {Operation(_members[i].Member.Type)}(ref writer, {get}, {slot}))";
            }

            Line(source, i == 0 ? "" : $"if (until == {i} - offset) return {Result}.Done;");
            Line(source, $"m{i}: if (!{write}) return {Result}.In({i} - offset);");
        }

        return source;
    }

    private StringBuilder Reads()
    {
        StringBuilder source = Enter();
        for (int i = 0; i < _members.Count; i++)
        {
            (ITypeSymbol type, string? get, string? set) = (_members[i].Member.Type, _members[i].Get, _members[i].Set);
            string slot = $"slots, {i} - offset", stop = $"return {Result}.In({i} - offset);";
            Line(source, i == 0 ? "" : $"if (until == {i} - offset || !TOps.IsNext(ref reader, {slot})) return {Result}.Before({i} - offset);");
            Line(source, $"m{i}: {(set is null ? "" : $"if (TOps.Detours({slot})) ")}{{ if (!TOps.Detour(ref reader, ref owner, {slot})) {stop} }}");
            if (set is not null)
            {
                bool lends = get is not null && !type.IsValueType && type.SpecialType != SpecialType.System_String;
                Line(source, "else {");
                Line(source, $"    {Naming.Of(type)} value = {(lends ? $"TOps.WantsInitial({slot}) ? {get} : " : "")}default;");
                Line(source, $"    var outcome = {Operation(type)}(ref reader, ref value, {slot});");
                Line(source, $"    if (outcome == {Outcome}.Value) {set};");
                Line(source, $"    else if (outcome == {Outcome}.Stop) {stop}");
                Line(source, "}");
            }
        }

        return source;
    }

    private string? Call(IMethodSymbol constructor)
    {
        bool hasRequired = _model.Type.Levels().SelectMany(level => level.GetMembers()).Any(member => member is IPropertySymbol { IsRequired: true } or IFieldSymbol { IsRequired: true });
        bool isDirect = _naming.CanUse(constructor) && !hasRequired && constructor.Parameters.All(parameter => parameter.RefKind == RefKind.None);
        if (!constructor.Parameters.All(parameter => _naming.CanName(parameter.Type)))
        {
            return null;
        }

        return isDirect ? $"new {Type}" : _backdoors.To(constructor);
    }

    private string Invocation(Func<int, string> argument) =>
        $"{Owner} = {_constructor}({string.Join(", ", _parameters.Select(parameter => $"{(parameter.RefKind == RefKind.None ? "" : "ref ")}{argument(parameter.Ordinal)}"))});";

    private ITypeSymbol EarlyType(int member) => _places.IndexOf(member) is >= 0 and int position ? _parameters[position].Type : _members[member].Member.Type;

    private string Creation()
    {
        var source = new StringBuilder();
        _parameters.ForEach(parameter => Line(source, $"var p{parameter.Ordinal} = arguments.Get<{Naming.Of(parameter.Type)}>({parameter.Ordinal});"));
        Line(source, Invocation(position => $"p{position}"));
        return source.ToString();
    }

    /// <summary>An early member <c>i</c> waits in <c>v</c>i or, if it detours, in <c>h</c>i, and <c>r</c>i says whether it came.</summary>
    private string Construction()
    {
        StringBuilder source = new(), assigns = new(), spills = new();
        int early = _places.DefaultIfEmpty(-1).Max() + 1;
        Line(source, $"{Result} result;");
        for (int i = 0; i < early; i++)
        {
            Line(source, $"{Naming.Of(EarlyType(i))} v{i} = default; object h{i} = null; var r{i} = {Outcome}.Absent;");
        }

        foreach (IParameterSymbol parameter in _parameters.Where(parameter => _places[parameter.Ordinal] < 0))
        {
            Line(source, $"if (!TOps.Supply(ref reader, out {Naming.Of(parameter.Type)} p{parameter.Ordinal}, slots, {parameter.Ordinal})) return {Result}.Unsupplied;");
            if (parameter.Type.IsReferenceType)
            {
                Line(spills, $"TOps.Spill(ref reader, (object)p{parameter.Ordinal}, {early + parameter.Ordinal});");
            }
        }

        for (int i = 0; i < early; i++)
        {
            (ITypeSymbol type, string? set) = (EarlyType(i), _members[i].Set);
            string read = $"{Operation(type)}(ref reader, ref v{i}, slots, {i})", isHeld = set is null ? "true" : $"TOps.Detours(slots, {i})";
            bool isArgument = _places.Contains(i);
            Line(source, $"if (!TOps.IsNext(ref reader, slots, {i})) {{ result = {Result}.Before({i}); goto spill; }}");
            Line(source, $"r{i} = {(isArgument ? read : $"{isHeld} ? TOps.Hold(ref reader, ref h{i}, slots, {i}) : {read}")};");
            Line(source, $"if (r{i} == {Outcome}.Stop) {{ result = {Result}.In({i}); goto spill; }}");
            if (isArgument)
            {
                Line(source, $"if (r{i} == {Outcome}.Absent) v{i} = TOps.Absent<{Naming.Of(type)}>(ref reader, slots, {i});");
                Line(spills, $"TOps.Spill(ref reader, v{i}, {i});");
                continue;
            }

            string assignHeld = $"if (!TOps.AssignHeld(ref reader, ref owner, h{i}, slots, {i})) return {Result}.In({i});";
            Line(assigns, $"if (r{i} == {Outcome}.Value) {{ if ({isHeld}) {{ {assignHeld} }}{(set is null ? "" : $" else {{ var value = v{i}; {set}; }}")} }}");
            Line(spills, $"if (r{i} == {Outcome}.Value) {{ if ({isHeld}) TOps.Spill(ref reader, h{i}, {i}); else TOps.Spill(ref reader, v{i}, {i}); }}");
        }

        Line(source, $"if (!TOps.IsComplete(ref reader, slots, {early})) {{ result = {Result}.Before({early}); goto spill; }}");
        Line(source, Invocation(position => _places[position] < 0 ? $"p{position}" : $"v{_places[position]}"));
        Line(source, $"{{ {HoldOwner}");
        Line(source.Append(assigns), $"}} return {Result}.Done;");
        Line(source, "spill:");
        Line(source.Append(spills), "return result;");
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
