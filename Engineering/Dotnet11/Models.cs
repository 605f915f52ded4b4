using System.Runtime.CompilerServices;

public record Cat(string Name);

public record Dog(string Name, int Age);

public record Kitten(string Name, int Weeks) : Cat(Name);

public union Pet(Cat, Dog, int, string, DayOfWeek?, int[], List<int>, List<string>, Shape);

public union Result<T>(T, Cat);

public union Nested(Pet, Nested[]);

public union Old(int, string, Cat);

public record Owner(Pet Pet, Pet? Spare, Dictionary<string, Result<double>> More);

public closed record Shape;

public record Circle(double Radius) : Shape;

public closed record Polygon : Shape;

public record Square(int Side) : Polygon;

public record Rounded(double Radius, int Corner) : Circle(Radius);

public closed record Tree<T>;

public record Leaf<T>(T Value) : Tree<T>;

public record Fork<T>(Tree<T> Left, Tree<T> Right) : Tree<T>;

public record Words(string Text) : Tree<string>;

public closed record Twice
{
    public record Same : Twice;

    public static class Other
    {
        public record Same : Twice;
    }
}

[Union]
public sealed class ByHand : IUnion
{
    public ByHand(Dog dog) => Value = dog;

    public ByHand(Guid id) => Value = id;

    public object Value { get; }
}
