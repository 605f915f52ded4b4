using System.Runtime.InteropServices;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Binaron.Serializer.Tests.Architecture;

/// <summary>Works on the source, because folders and the use of a constant leave no trace in the assembly.</summary>
public class DependencyTests
{
    private const string Injection = "Microsoft.Extensions.DependencyInjection.Abstractions";

    /// <summary>A folder may use its own layer and the later ones. The empty name is the project's root.</summary>
    private static readonly string[][] Layers =
    [
        ["", "Json", "Http", "DependencyInjection", "Generated", "Log", "Schema"],
        ["Formats"],
        ["Codecs"],
        ["Accessors"],
        ["Engine", "Metadata"],
        ["Buffers", "Options"],
        ["CustomObject"],
    ];

    private static readonly string Core = FindCore();

    [Fact]
    public void Folders_depend_in_one_direction_and_formats_not_on_each_other()
    {
        (string Path, string Text)[] files =
        [
            .. from file in Directory.EnumerateFiles(Core, "*.cs", SearchOption.AllDirectories)
               let path = Path.GetRelativePath(Core, file).Replace('\\', '/')
               where path.Split('/')[0] is not ("bin" or "obj")
               select (path, File.ReadAllText(file)),
        ];

        Assert.Equal(Layers.SelectMany(layer => layer).Order(), files.Select(file => FolderOf(file.Path)).Distinct().Order());
        Assert.Equal("", string.Join('\n', Violations(files)));
    }

    [Theory]
    [InlineData("Engine/User.cs", "Codecs/Used.cs", "Used.Constant", true)]
    [InlineData("Engine/User.cs", "Used.cs", "1.Twice()", true)]
    [InlineData("Formats/Json/User.cs", "Formats/Binary/Used.cs", "Used.Constant", true)]
    [InlineData("Formats/Json/User.cs", "Formats/Json/Used.cs", "Used.Constant", false)]
    [InlineData("Codecs/User.cs", "Engine/Used.cs", "1.Twice()", false)]
    [InlineData("Engine/User.cs", "Codecs/Used.cs", "new { Used = 1 }.Used", false)]
    public void The_check_tells_a_wrong_dependency_from_a_right_one(string user, string used, string expression, bool isWrong) =>
        Assert.Equal(isWrong, Violations(
        [
            (user, $"class User {{ int Value => {expression}; }}"),
            (used, "static class Used { public const int Constant = 1; public static int Twice(this int value) => 2 * value; }"),
        ]).Any());

    [Fact]
    public void The_core_needs_no_package_but_the_injection_abstractions()
    {
        IEnumerable<string?> outsideTheRuntime = typeof(BinaronConvert).Assembly.GetReferencedAssemblies()
            .Select(assembly => assembly.Name).Where(name => !File.Exists(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), name + ".dll")));
        Assert.Equal([Injection], outsideTheRuntime);

        IEnumerable<string?> packages = XDocument.Load(Path.Combine(Core, "Binaron.Serializer.csproj")).Descendants("PackageReference")
            .Where(package => (string?)package.Attribute("PrivateAssets") != "all").Select(package => (string?)package.Attribute("Include"));
        Assert.Equal([Injection], packages);
    }

    private static IEnumerable<string> Violations((string Path, string Text)[] files)
    {
        SyntaxTree[] trees = [.. files.Select(file => CSharpSyntaxTree.ParseText(file.Text, new CSharpParseOptions(LanguageVersion.Preview), file.Path))];
        var compilation = CSharpCompilation.Create(
            "Core",
            [.. trees, CSharpSyntaxTree.ParseText("global using System; global using System.Collections.Generic; global using System.IO; global using System.Linq; global using System.Net.Http; global using System.Threading; global using System.Threading.Tasks;", new CSharpParseOptions(LanguageVersion.Preview))],
            Directory.GetFiles(RuntimeEnvironment.GetRuntimeDirectory(), "System.*.dll").Where(file => !file.Contains("Native", StringComparison.Ordinal)).Select(file => MetadataReference.CreateFromFile(file)),
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

        // Binding is slow, so only the names that something out of bounds declares are bound.
        ILookup<string?, string> declarers = trees.SelectMany(tree => tree.GetRoot().DescendantNodes()).ToLookup(DeclaredName, node => node.SyntaxTree.FilePath);
        return (from tree in trees
                let model = compilation.GetSemanticModel(tree)
                from name in tree.GetRoot().DescendantNodes().OfType<SimpleNameSyntax>()
                where declarers[name.Identifier.Text].Any(declarer => !MayUse(tree.FilePath, declarer))
                let meaning = model.GetSymbolInfo(name)
                from symbol in meaning.Symbol is null ? meaning.CandidateSymbols : [meaning.Symbol]
                where symbol is not INamespaceSymbol
                where !symbol.DeclaringSyntaxReferences.Any(part => MayUse(tree.FilePath, part.SyntaxTree.FilePath))
                from declaration in symbol.DeclaringSyntaxReferences
                select $"{tree.FilePath} uses {name.Identifier} in {declaration.SyntaxTree.FilePath}").Distinct();
    }

    private static string? DeclaredName(SyntaxNode node) => node switch
    {
        BaseTypeDeclarationSyntax type => type.Identifier.Text,
        DelegateDeclarationSyntax type => type.Identifier.Text,
        MethodDeclarationSyntax { ParameterList.Parameters: [var first, ..] } method when first.Modifiers.Any(SyntaxKind.ThisKeyword) => method.Identifier.Text,
        _ => null,
    };

    private static bool MayUse(string user, string used) =>
        FolderOf(user) == "Formats" && FolderOf(used) == "Formats" ? user.Split('/')[1] == used.Split('/')[1] : LayerOf(user) <= LayerOf(used);

    private static int LayerOf(string path) => Array.FindIndex(Layers, layer => layer.Contains(FolderOf(path)));

    private static string FolderOf(string path) => path.Split('/') is [var folder, _, ..] ? folder : "";

    private static string FindCore()
    {
        var root = new DirectoryInfo(AppContext.BaseDirectory);
        while (!File.Exists(Path.Combine(root.FullName, "Binaron.Serializer.slnx")))
        {
            root = root.Parent!;
        }

        return Path.Combine(root.FullName, "Binaron.Serializer");
    }
}
