using System.Reflection;
using Binaron.Serializer.Tests.Support;
using Xunit.Sdk;
using Xunit.v3;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Runs a theory once for the binary format and once for JSON.</summary>
public sealed class BothFormatsAttribute : DataAttribute
{
    public override ValueTask<IReadOnlyCollection<ITheoryDataRow>> GetData(MethodInfo testMethod, DisposalTracker disposalTracker) =>
        new([.. Trip.Formats.Select(format => new TheoryDataRow<WireFormat>(format))]);

    public override bool SupportsDiscoveryEnumeration() => true;
}
