using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>What a resolver in the JSON options does to a contract is honoured or refused.</summary>
public partial class ResolverTests
{
    private static readonly Dictionary<string, (Action<JsonTypeInfo> Modify, string Names)> Honoured = new()
    {
        ["nothing"] = (_ => { }, "Name Hash Day Field"),
        ["removed"] = (info => info.Properties.RemoveAt(1), "Name Day Field"),
        ["cleared"] = (info => info.Properties.Clear(), ""),
        ["no getter"] = (info => info.Properties[1].Get = null, "Name Day Field"),
        ["condition"] = (info => info.Properties[1].ShouldSerialize = (_, value) => value is not "h", "Name Day Field"),
        ["renamed"] = (info => info.Properties[0].Name = "n", "n Hash Day Field"),
        ["ordered"] = (info => info.Properties[0].Order = 1, "Hash Day Field Name"),
        ["private setter"] = (info => info.Properties[2].Set = (_, _) => { }, "Name Hash Day Field"),
    };

    private static readonly Dictionary<string, Action<JsonTypeInfo>> Refused = new()
    {
        ["getter"] = info => info.Properties[1].Get = _ => "****",
        ["swapped getter"] = info => info.Properties[1].Get = info.Properties[0].Get,
        ["setter"] = info => info.Properties[1].Set = (_, _) => { },
        ["added"] = info => info.Properties.Add(info.CreateJsonPropertyInfo(typeof(int), "extra")),
    };

    public static TheoryData<string> HonouredNames => [.. Honoured.Keys];

    public static TheoryData<string> RefusedNames => [.. Refused.Keys];

    [Theory, MemberData(nameof(HonouredNames))]
    public void A_modifier_chooses_and_names_members(string name) => Assert.All(Trip.Formats, format =>
    {
        Assert.Equal(Honoured[name].Names, NamesOf(new User(), format, new() { JsonOptions = With<User>(Honoured[name].Modify) }));
        Assert.Equal(Honoured[name].Names, NamesOf(new User(), format, new() { JsonOptions = With<User>(Honoured[name].Modify, Context.Default) }));
    });

    [Theory, MemberData(nameof(RefusedNames))]
    public void A_modifier_that_brings_accessors_of_its_own_is_refused(string name) => Assert.All(Trip.Formats, format =>
    {
        Assert.Contains("TypeInfoResolver", Trip.WriteFails(new User(), format, new() { JsonOptions = With<User>(Refused[name]) }).Message);
        Assert.Contains("TypeInfoResolver", Trip.WriteFails(new User(), format, new() { JsonOptions = With<User>(Refused[name], Context.Default) }).Message);
    });

    [Theory, BothFormats]
    public void A_modifier_has_a_say_in_reading(WireFormat format)
    {
        JsonSerializerOptions options = With<User>(info =>
        {
            info.Properties[0].Name = "n";
            info.Properties[0].IsRequired = true;
            info.Properties[1].Set = null;
            info.Properties[2].CustomConverter = new JsonStringEnumConverter();
            info.OnDeserialized = user => ((User)user).Field = 9;
        });
        User read = As<User>(new { Name = "stored", Hash = "sent", Day = "Monday" }, format, new() { JsonOptions = options });
        Assert.Equal(("stored", "h", DayOfWeek.Monday, 9), (read.Name, read.Hash, read.Day, read.Field));
        Assert.Equal("Sunday", Written(new User(), format, new() { JsonOptions = options })["Day"]);
        Assert.Contains("required", Fails<User>(new { }, format, new() { JsonOptions = options }).Message);
    }

    [Theory, BothFormats]
    public void A_member_whose_setter_a_modifier_removes_is_not_checked(WireFormat format)
    {
        JsonSerializerOptions options = With<Trimmed>(info => info.Properties[1].Set = null);
        Trimmed read = As<Trimmed>(new { Name = "a", Hash = "sent" }, format, new() { JsonOptions = options });
        Assert.Equal(("a", "h"), (read.Name, read.Hash));
    }

    [Theory, BothFormats]
    public void A_modifier_lists_derived_types(WireFormat format)
    {
        JsonSerializerOptions options = With<User>(info => info.PolymorphismOptions = new() { DerivedTypes = { new(typeof(Admin), "admin") } });
        Assert.IsType<Admin>(Trip.Check<User>(new Admin(), format, new() { JsonOptions = options }, new() { JsonOptions = options }));
    }

    [Theory, BothFormats]
    public void What_a_modifier_cannot_see_or_we_cannot_follow_is_refused(WireFormat format)
    {
        Assert.Contains("_pin", Trip.WriteFails(new Contract(), format, new() { JsonOptions = With<User>(_ => { }) }).Message);
        Assert.Contains("does not know", Trip.WriteFails(new Admin(), format, new() { JsonOptions = With<User>(_ => { }, Context.Default) }).Message);
        Trip.WriteFails(new List<int>(), format, new() { JsonOptions = With<List<int>>(info => info.OnSerializing = _ => { }) });
        Assert.Contains("ObjectActivator", Fails<User>(new { }, format, new() { JsonOptions = With<User>(info => info.CreateObject = () => new Admin()) }).Message);
        Assert.Contains("ReferenceHandler", Trip.WriteFails(new User(), format, new() { JsonOptions = new() { ReferenceHandler = new OwnHandler() } }).Message);
    }

    [Theory, BothFormats]
    public void Other_types_travel_as_usual_under_a_modifier(WireFormat format)
    {
        JsonSerializerOptions options = With<User>(info => info.Properties.Clear());
        var value = (new Dictionary<Guid, int[]> { [Guid.Empty] = [1] }, new Uri("urn:b"), new System.Numerics.BigInteger(5), new Admin(), new int[1, 1], new Version(1, 2));
        Trip.Check(value, format, new() { JsonOptions = options }, new() { JsonOptions = options });
    }

    [Theory, BothFormats]
    public void A_generated_context_changes_nothing(WireFormat format) =>
        Trip.Check(new Admin { Field = 1 }, format, new() { JsonOptions = Context.Default.Options }, new() { JsonOptions = Context.Default.Options });

    [Theory, BothFormats]
    public void The_handler_that_preserves_references_does_so(WireFormat format)
    {
        var options = new JsonSerializerOptions { ReferenceHandler = ReferenceHandler.Preserve };
        var user = new User();
        User[] copy = Trip.Check<User[]>([user, user], format, new() { JsonOptions = options }, new() { JsonOptions = options });
        Assert.Same(copy[0], copy[1]);
    }

    [Theory, BothFormats]
    public void An_open_generic_derived_type_is_closed_like_its_base(WireFormat format)
    {
        Assert.IsType<Many<int>>(Trip.Check<Node<int[]>>(new Many<int> { Items = [1] }, format));
        Assert.IsType<Leaf<string>>(Trip.Check<Node<string>>(new Leaf<string> { Value = "v" }, format));
    }

    private static JsonSerializerOptions With<T>(Action<JsonTypeInfo> modify, IJsonTypeInfoResolver resolver = null) => new()
    {
        TypeInfoResolver = (resolver ?? new DefaultJsonTypeInfoResolver()).WithAddedModifier(info =>
        {
            if (info.Type == typeof(T))
            {
                modify(info);
            }
        }),
    };

    internal class User
    {
        public int Field;

        public string Name { get; set; } = "a";

        public string Hash { get; set; } = "h";

        public DayOfWeek Day { get; private set; }
    }

    private sealed class Admin : User;

    private sealed class Trimmed
    {
        public string Name { get; set => field = value.Trim(); } = "";

        public string Hash { get; set; } = "h";
    }

    private sealed class Contract
    {
        [System.Runtime.Serialization.DataMember]
        private int _pin = Environment.ProcessorCount;
    }

    [JsonDerivedType(typeof(Leaf<>), "leaf")]
    [JsonDerivedType(typeof(Many<>), "many")]
    private abstract class Node<T>;

    private sealed class Leaf<T> : Node<T>
    {
        public T Value { get; set; }
    }

    private sealed class Many<T> : Node<T[]>
    {
        public T[] Items { get; set; }
    }

    private sealed class OwnHandler : ReferenceHandler
    {
        public override ReferenceResolver CreateResolver() => throw new NotSupportedException();
    }

    [JsonSerializable(typeof(User))]
    private sealed partial class Context : JsonSerializerContext;
}
