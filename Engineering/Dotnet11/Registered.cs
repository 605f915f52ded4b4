[assembly: BinaronSerializable(typeof(Pet[]))]
[assembly: BinaronSerializable(typeof(Owner))]
[assembly: BinaronSerializable(typeof(Nested))]
[assembly: BinaronSerializable(typeof(ByHand[]))]
[assembly: BinaronSerializable(typeof(Old[]))]
[assembly: BinaronSerializable(typeof(Kitten))]
[assembly: BinaronSerializable(typeof(Twice))]
[assembly: BinaronSerializable(typeof(Tree<int>))]
[assembly: BinaronSerializable(typeof(Tree<string>))]
[assembly: BinaronSerializable(typeof(Measured<System.Numerics.BFloat16>))]
[assembly: BinaronSerializable(typeof(Measured<System.Numerics.Decimal32>))]
[assembly: BinaronSerializable(typeof(Measured<System.Numerics.Decimal64>))]
[assembly: BinaronSerializable(typeof(Measured<System.Numerics.Decimal128>))]

/// <summary>Runs where no code can be emitted, so a case or a derived type that the generator missed is refused.</summary>
static class Registered
{
    public static int Main()
    {
        Check.Refused("not registered", "no generated code", () => BinaronConvert.ToJson(new Leaf<Guid>(Guid.Empty)));
        Language.Run();
        Numbers.Run();
        return Check.Report();
    }
}
