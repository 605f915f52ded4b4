using System.Collections.Immutable;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Generates code for the types that <c>[assembly: BinaronSerializable]</c> names, and for all that they reach.</summary>
[Generator(LanguageNames.CSharp)]
public sealed class BinaronGenerator : IIncrementalGenerator
{
    internal const string Attribute = "Binaron.Serializer.BinaronSerializableAttribute";

    /// <inheritdoc/>
    public void Initialize(IncrementalGeneratorInitializationContext context)
    {
        // PublishAot and IsAotCompatible both turn this on.
        IncrementalValueProvider<bool> isNative = context.AnalyzerConfigOptionsProvider.Select(static (options, _) =>
            options.GlobalOptions.TryGetValue("build_property.EnableAotAnalyzer", out string? value) && value.Equals("true", StringComparison.OrdinalIgnoreCase));

        // What a type reaches can change with any edit, so the walk follows the compilation. The source is compared as
        // text, and nothing is done again when that is the same. Without the attribute there is no walk at all.
        var results = context.SyntaxProvider.ForAttributeWithMetadataName(Attribute, static (_, _) => true, static (_, _) => true)
            .Collect()
            .Combine(context.CompilationProvider.Combine(isNative))
            .Select(static (input, cancellation) => input.Left.IsEmpty ? (Source: "", Diagnostics: []) : Generate(input.Right.Left, input.Right.Right, cancellation));

        context.RegisterSourceOutput(results.SelectMany(static (result, _) => result.Diagnostics), static (output, diagnostic) => output.ReportDiagnostic(diagnostic));
        context.RegisterImplementationSourceOutput(results.Select(static (result, _) => result.Source), static (output, source) =>
        {
            if (source.Length > 0)
            {
                output.AddSource("BinaronSerializable.g.cs", source);
            }
        });
    }

    private static (string Source, ImmutableArray<Diagnostic> Diagnostics) Generate(Compilation compilation, bool isNative, CancellationToken cancellation)
    {
        // Private members of other assemblies can be marked for serialization too.
        compilation = compilation.WithOptions(compilation.Options.WithMetadataImportOptions(MetadataImportOptions.All));
        TypeGraph graph = new TypeGraph(compilation, isNative, cancellation).AddFrom(compilation.Assembly);
        return (RegistrationWriter.Write(graph, new Naming(compilation)), [.. graph.Diagnostics]);
    }
}
