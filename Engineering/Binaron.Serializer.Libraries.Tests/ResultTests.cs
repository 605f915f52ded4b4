using ErrorOr;
using OneOf;
using static Binaron.Serializer.Libraries.Tests.Check;
using Functional = CSharpFunctionalExtensions;

namespace Binaron.Serializer.Libraries.Tests;

public class ResultTests
{
    [Fact]
    public void ErrorOr()
    {
        BinaronSerializer recipe = FieldsOf(typeof(ErrorOr<>));
        Carries<ErrorOr<string>>("yes");
        Carries<ErrorOr<int>>(0, recipe);
        Needs<ErrorOr<string>>(Error.Forbidden("door", "Keep out"), recipe);
        Needs<ErrorOr<int>>(new List<Error> { Error.NotFound(), Error.Custom(42, "c", "d") }, recipe);
        Carries(Error.Forbidden("door", "Keep out"));
        Carries(Error.Custom(42, "c", "d"));
    }

    [Fact]
    public void FluentResult()
    {
        BinaronSerializer recipe = new() { CustomObjectIdentifierProviders = [Reasons], CustomObjectFactories = [Reasons] };
        Carries(FluentResults.Result.Ok());
        Carries(FluentResults.Result.Ok(5));
        Carries(FluentResults.Result.Ok(5), recipe);
        Needs(FluentResults.Result.Fail(new FluentResults.Error("outer").CausedBy("inner")), recipe);
        Needs(FluentResults.Result.Fail<int>("no").WithSuccess("tried"), recipe);
    }

    [Fact]
    public void OneOfSeveral()
    {
        Carries<OneOf<int, string>>(5);
        Carries<OneOf<int, string>>(0);
        Carries<OneOf<int, string>>("five");
        Carries<OneOf<int, string>>("five", FieldsOf(typeof(OneOf<,>)));
        Carries<OneOf<OneOf.Types.None, OneOf.Types.NotFound>>(new OneOf.Types.NotFound());
        Needs(new Answer("five"), FieldsOf(typeof(OneOfBase<,>)));
    }

    [Fact]
    public void CSharpFunctionalExtensions()
    {
        BinaronSerializer recipe = FieldsOf(typeof(Functional.Result), typeof(Functional.Result<>), typeof(Functional.Result<,>));
        Needs(Functional.Result.Success(), recipe);
        Needs(Functional.Result.Failure("no"), recipe);
        Needs(Functional.Result.Success(5), recipe);
        Needs(Functional.Result.Failure<int>("no"), recipe);
        Needs(Functional.Result.Failure<int, DayOfWeek>(DayOfWeek.Friday), recipe);
        Carries(Functional.Maybe.From("yes"));
        Carries(Functional.Maybe.From(0));
        Carries(Functional.Maybe<string>.None);
        Carries(new Address("High Street", 4));
        Carries(new Customer(7) { Name = "Ann" });
    }

    [Fact]
    public void ArdalisResult()
    {
        Carries(Ardalis.Result.Result.Success(5));
        Carries(Ardalis.Result.Result.Forbidden());
        Carries(Ardalis.Result.Result<string>.NotFound("gone"));
        Carries(Ardalis.Result.Result<int>.Invalid(new Ardalis.Result.ValidationError("too low")));
    }

    [Fact]
    public void LanguageExtensions()
    {
        BinaronSerializer recipe = FieldsOf(typeof(LanguageExt.Option<>), typeof(LanguageExt.Either<,>));
        Needs(LanguageExt.Prelude.Some(5), recipe);
        Needs(LanguageExt.Option<string>.None, recipe);
        Needs(LanguageExt.Either<string, int>.Left("no"), recipe);
        Needs(LanguageExt.Either<string, int>.Right(5), recipe);
        Carries(LanguageExt.Prelude.List(1, 2), show: list => list.ToArray());
        Carries(LanguageExt.Prelude.Seq(1, 2), show: list => list.ToArray());
        Carries(LanguageExt.Prelude.Map(("a", 1)), show: map => map.ToString());
    }

    private static CustomObject.TypeMap<FluentResults.IReason> Reasons { get; } =
        new CustomObject.TypeMap<FluentResults.IReason>().Add<FluentResults.Error>("error").Add<FluentResults.Success>("success");

    private sealed class Answer(OneOf<int, string> input) : OneOfBase<int, string>(input);

    private sealed class Customer(long id) : Functional.Entity<long>(id)
    {
        public string? Name { get; set; }
    }

    private sealed class Address(string street, int number) : Functional.ValueObject
    {
        public string Street { get; } = street;

        public int Number { get; } = number;

        protected override IEnumerable<object> GetEqualityComponents() => [Street, Number];
    }
}
