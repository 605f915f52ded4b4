using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Generated;

namespace Binaron.Serializer.Tests.Corpus;

public class ContractVersionTests
{
    [Theory]
    [InlineData(null, WireFormat.Binary)]
    [InlineData(1000, WireFormat.Json)]
    public void Code_that_was_generated_for_another_contract_is_refused_for_its_own_types(int? version, WireFormat format)
    {
        var assembly = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("Stale"), AssemblyBuilderAccess.RunAndCollect);
        if (version is not null)
        {
            assembly.SetCustomAttribute(new(typeof(ContractVersionAttribute).GetConstructors()[0], [version]));
        }

        TypeBuilder builder = assembly.DefineDynamicModule("Stale").DefineType("Ticket", TypeAttributes.Public);
        builder.DefineField("Id", typeof(int), FieldAttributes.Public);
        Type type = builder.CreateType();
        GeneratedCode.Register(type.Assembly, static _ => throw new InvalidOperationException(), static _ => throw new InvalidOperationException());

        var serializer = new BinaronSerializer { Format = format };
        byte[] message = serializer.SerializeToBytes(new { Id = 1 });
        foreach (Action use in (Action[])[() => serializer.SerializeToBytes(Activator.CreateInstance(type), type), () => serializer.Deserialize(message, type)])
        {
            BinaronException error = Assert.Throws<BinaronException>(use);
            Assert.Equal(BinaronErrorKind.Unsupported, error.Kind);
            Assert.Contains($"Ticket in Stale was generated for version {version ?? 1} ", error.Message);
        }
    }
}
