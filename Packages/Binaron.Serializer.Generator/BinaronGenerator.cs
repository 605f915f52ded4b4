using System.Collections.Immutable;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Generates code for the types that <c>[assembly: BinaronSerializable]</c> names, and for all that they reach.</summary>
[Generator(LanguageNames.CSharp)]
public sealed class BinaronGenerator : IIncrementalGenerator
{
    private const string Attribute = "Binaron.Serializer.BinaronSerializableAttribute";

    /// <inheritdoc/>
    public void Initialize(IncrementalGeneratorInitializationContext context)
    {
        // What a type reaches can change with any edit, so the walk follows the compilation. The source is compared as
        // text, and nothing is done again when that is the same. Without the attribute there is no walk at all.
        var results = context.SyntaxProvider.ForAttributeWithMetadataName(Attribute, static (_, _) => true, static (_, _) => true)
            .Collect()
            .Combine(context.CompilationProvider)
            .Select(static (input, cancellation) => input.Left.IsEmpty ? (Source: "", Diagnostics: []) : Generate(input.Right, cancellation));

        context.RegisterSourceOutput(results.SelectMany(static (result, _) => result.Diagnostics), static (output, diagnostic) => output.ReportDiagnostic(diagnostic));
        context.RegisterImplementationSourceOutput(results.Select(static (result, _) => result.Source), static (output, source) =>
        {
            if (source.Length > 0)
            {
                output.AddSource("BinaronSerializable.g.cs", source);
            }
        });
    }

    private static (string Source, ImmutableArray<Diagnostic> Diagnostics) Generate(Compilation compilation, CancellationToken cancellation)
    {
        // Private members of other assemblies can be marked for serialization too.
        compilation = compilation.WithOptions(compilation.Options.WithMetadataImportOptions(MetadataImportOptions.All));
        var graph = new TypeGraph(compilation, cancellation);
        foreach (AttributeData attribute in compilation.Assembly.Attributes(Attribute))
        {
            graph.Add(attribute.Argument() as ITypeSymbol, attribute.ApplicationSyntaxReference?.GetSyntax(cancellation).GetLocation());
        }

        return (RegistrationWriter.Write(graph, new Naming(compilation)), [.. graph.Diagnostics]);
    }
}
