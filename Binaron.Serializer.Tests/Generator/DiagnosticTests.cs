using System.Globalization;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Binaron.Serializer.Tests.Generator;

public class DiagnosticTests
{
    private const string Registration = "[assembly: BinaronSerializable(typeof(Model))]\n";

    [Fact]
    public void AProjectWithoutTheAttributeGetsNothing()
    {
        var project = new Project("public class Model { public Action Callback { get; set; } }");

        Assert.Empty(project.Diagnostics);
        Assert.Empty(project.Driver.GetRunResult().GeneratedTrees);
    }

    [Fact]
    public void ASurrogateAttributeSilencesItsTypeAndRegistersTheOther()
    {
        var project = new Project(Registration + """
            public class Model { [Surrogate(typeof(AsName))] public Type Kind { get; set; } }
            public class Spelling { public string Text { get; set; } }
            public class AsName : Surrogate<Type, Spelling>
            {
                public override Spelling ToSurrogate(Type value) => new() { Text = value.Name };
                public override Type FromSurrogate(Spelling surrogate) => typeof(int);
            }
            """);

        Assert.Empty(project.Diagnostics);
        Assert.Contains("Spelling", Assert.Single(project.Driver.GetRunResult().GeneratedTrees).ToString());
    }

    [Theory]
    [InlineData("public Action Bad { get; set; }", "BINARON001", "Action is code, not data")]
    [InlineData("public List<Dictionary<int, MemoryStream[]>> Bad;", "BINARON001", "MemoryStream is a source")]
    [InlineData("public (int, Type) Bad { get; set; }", "BINARON001", "Type describes code")]
    [InlineData("public System.Threading.CancellationToken? Bad { get; set; }", "BINARON001", "outside its process")]
    [InlineData("public Span<byte> Bad => default;", "BINARON001", "ref struct")]
    [InlineData("public unsafe int*[] Bad;", "BINARON001", "pointer")]
    [InlineData("[JsonInclude] private Func<int> Bad;", "BINARON001", "is code")]
    [InlineData("public Two Bad; public class Two { public Two(int a) { } public Two(string b) { } }", "BINARON002", "several public constructors")]
    [InlineData("public Shut Bad; public class Shut { private Shut(int a) { } }", "BINARON002", "no constructor")]
    public void AMemberThatCannotTravelIsReportedWhereItIsDeclared(string members, string id, string reason)
    {
        var project = new Project(Registration + $"public class Outer {{ public int Fine; {members} }} public class Model {{ public List<Outer> Items; }}");

        Diagnostic diagnostic = Assert.Single(project.Diagnostics);
        Assert.Equal(id, diagnostic.Id);
        Assert.Equal("Bad", TextAt(diagnostic));
        Assert.StartsWith("The member Outer.Bad ", diagnostic.GetMessage(CultureInfo.InvariantCulture));
        Assert.Contains(reason, diagnostic.GetMessage(CultureInfo.InvariantCulture));
        project.Emit();
    }

    [Fact]
    public void MembersThatAreLeftOutOrConvertedAreNotReported()
    {
        var project = new Project(Registration + """
            public class Base { [JsonIgnore] public virtual Action Inherited { get; set; } public Action Hidden { get; set; } }
            public class Model : Base
            {
                public Model(IServiceProvider service, Action ignored) { }
                [IgnoreDataMember] public Action Ignored { get; set; }
                [NonSerialized] public Action Field;
                [field: NonSerialized] public Action Property { get; set; }
                [JsonConverter(typeof(JsonConverter<Type>))] public Type Converted { get; set; }
                public override Action Inherited { get; set; }
                public new int Hidden { get; set; }
                public static Action Shared { get; set; }
                private Action Private { get; set; }
                public Action this[int index] => null;
                public event Action Changed;
                public OptIn OptIn { get; set; }
                public Wrapped Wrapped { get; set; }
            }
            [DataContract] public class OptIn { public Action Unmarked { get; set; } [DataMember] public int Marked { get; set; } }
            [JsonConverter(typeof(JsonConverter<Wrapped>))] public class Wrapped { public Action Inside { get; set; } }
            """);

        Assert.Empty(project.Diagnostics);
        project.Emit();
    }

    [Fact]
    public void AMemberOfAnotherAssemblyIsReportedAtTheAttribute()
    {
        var library = new Project("public class Model { public Action Bad { get; set; } }", "Library");

        Diagnostic diagnostic = Assert.Single(new Project(Registration, referenced: library).Diagnostics);
        Assert.Equal("BinaronSerializable(typeof(Model))", TextAt(diagnostic));
        Assert.Contains("Model.Bad", diagnostic.GetMessage(CultureInfo.InvariantCulture));
    }

    [Fact]
    public void AGenericTypeThatExpandsForEverIsCutOff()
    {
        var project = new Project("[assembly: BinaronSerializable(typeof(Node<int>))] public class Node<T> { public Node<List<T>> Next; }");

        Assert.Equal(("BINARON003", "Next"), project.Diagnostics.Select(diagnostic => (diagnostic.Id, TextAt(diagnostic))).Single());
        project.Emit();
    }

    [Theory]
    [InlineData("typeof(List<>)")]
    [InlineData("typeof(Console)")]
    [InlineData("null")]
    public void TheAttributeNeedsATypeThatValuesCanHave(string type)
    {
        Diagnostic diagnostic = Assert.Single(new Project($"[assembly: BinaronSerializable({type})]").Diagnostics);

        Assert.Equal(("BINARON004", DiagnosticSeverity.Error), (diagnostic.Id, diagnostic.Severity));
    }

    [Fact]
    public void CodeThatDoesNotCompileYetGetsNoComplaintFromTheGenerator() =>
        Assert.Empty(new Project(Registration + "public class Model : Missing { public Unknown<int> A { get; set; } public int B => ; }").Diagnostics);

    [Fact]
    public void AnEditThatChangesNoModelGeneratesNothingAgain()
    {
        var project = new Project(Registration + "public record Model(int Id);");

        GeneratorRunResult again = project.Driver.RunGenerators(project.Input.AddSyntaxTrees(CSharpSyntaxTree.ParseText("class Other;", Project.Language))).GetRunResult().Results[0];

        Assert.Single(again.GeneratedSources);
        Assert.All(again.TrackedOutputSteps.SelectMany(step => step.Value).SelectMany(step => step.Outputs), output => Assert.Equal(IncrementalStepRunReason.Cached, output.Reason));
    }

    private static string TextAt(Diagnostic diagnostic) => diagnostic.Location.SourceTree!.GetText().ToString(diagnostic.Location.SourceSpan);
}
