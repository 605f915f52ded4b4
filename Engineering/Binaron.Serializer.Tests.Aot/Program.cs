using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Runtime.CompilerServices;
using Binaron.Serializer;
using Binaron.Serializer.Tests.Aot;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Corpus.State;
using Binaron.Serializer.Tests.Support;

[assembly: UnconditionalSuppressMessage("Trimming", "IL2067", Justification = "It compares registered types.", Scope = "type", Target = "T:Binaron.Serializer.Tests.Support.Deep")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "It compares registered types.", Scope = "type", Target = "T:Binaron.Serializer.Tests.Support.Deep")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2072", Justification = "It compares registered types.", Scope = "type", Target = "T:Binaron.Serializer.Tests.Support.Deep")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "It compares registered types.", Scope = "type", Target = "T:Binaron.Serializer.Tests.Support.Deep")]

// What the comparison calls by reflection.
GC.KeepAlive(typeof(Memory<int>).GetMethod("ToArray"));
GC.KeepAlive(typeof(ReadOnlyMemory<byte>).GetMethod("ToArray"));

// Checks every case, and prints a digest of each message for run.sh to compare between builds.
int failures = 0;
foreach (Case item in Case.All.Concat(GeneratorCases.All))
{
    foreach (WireFormat format in Enum.GetValues<WireFormat>())
    {
        Check($"{item.Name}, {format}", () =>
        {
            if (item.Formats.Contains(format))
            {
                item.Run(format);
                item.RunSplit(format);
            }

            Console.WriteLine($"{item.Name}, {format}: {Digest(() => item.Write(format))}, typed {Digest(() => item.Rewrite(format))}, untyped {Digest(() => Untyped(item, format))}");
        });
    }
}

foreach (string failure in Sample.Failures())
{
    Check("private state", () => throw new CheckException(failure));
}

Check("streaming", Behaviours.Streams);
Check("checksums, compression and logs", Behaviours.Stores);
Check("comparers, pairs and packed rows", Behaviours.KeepsComparersAndRows);
Check("schemas", Behaviours.DescribesSchemas);
Check("untyped reads", Behaviours.ReadsUntyped);
if (!RuntimeFeature.IsDynamicCodeSupported)
{
    Check("unregistered types", Behaviours.NamesTheMissingAttribute);
}

return failures == 0 ? 0 : 1;

void Check(string name, Action check)
{
    try
    {
        check();
    }
    catch (Exception error)
    {
        failures++;
        Console.Error.WriteLine($"FAILED {name}: {(error is CheckException { InnerException: null or BinaronException } or BinaronException ? error.Message : error)}");
    }
}

// Version 4 cannot carry every case, but every build must refuse the same ones in the same way.
static string Digest(Func<byte[]> write)
{
    try
    {
        // FNV-1a, because the framework's hashes would need OpenSSL for the emulated processor too.
        return write().Aggregate(0xCBF29CE484222325, static (hash, next) => (hash ^ next) * 0x100000001B3).ToString("X16", CultureInfo.InvariantCulture);
    }
    catch (BinaronException error)
    {
        return error.Message;
    }
}

static byte[] Untyped(Case item, WireFormat format) =>
    BinaronConvert.SerializeToBytes(BinaronConvert.Deserialize(item.Write(format), new DeserializerOptions { Format = format }));
