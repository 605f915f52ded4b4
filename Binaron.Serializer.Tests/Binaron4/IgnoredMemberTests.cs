using System.Collections.Immutable;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>Version 4 carries members that version 5 ignores. They are neither set nor dropped.</summary>
public class IgnoredMemberTests
{
    public static TheoryData<string, object?> Changes => new()
    {
        { nameof(Account.IsAdmin), true },
        { nameof(Account.Level), 2 },
        { nameof(Account.Issued), "now" },
        { nameof(Account.Roles), new[] { "admin" } },
        { nameof(Account.Roles), new[] { "guest", "admin" } },
        { nameof(Account.Roles), null },
        { nameof(Account.Codes), null },
        { nameof(Account.Quota), new { Key = 1, Limit = 99 } },
        { nameof(Account.Password), "secret" },
        { "isadmin", true },
    };

    [Fact]
    public void A_member_that_the_declared_interface_ignores_is_guarded()
    {
        Assert.Contains("version 5 ignores", Assert.Throws<BinaronException>(() => Read(true)).Message);
        Assert.Equal("Eve", Read(false).Name);

        static IVisitor Read(bool isAdmin) => BinaronConvert.Deserialize<Lobby>(Version4.Write(new { Visitor = new { Name = "Eve", IsAdmin = isAdmin } }))!.Visitor;
    }

    [Fact]
    public void The_argument_for_an_ignored_field_is_not_taken_from_a_message() =>
        Assert.False(BinaronConvert.Deserialize<Badge>(Version4.Write(new { Name = "Eve", isAdmin = true }))!.Opens());

    [Theory]
    [MemberData(nameof(Changes), DisableDiscoveryEnumeration = true)]
    public void A_message_that_would_change_one_is_an_error(string member, object? value)
    {
        byte[] message = Version4.Write(new Dictionary<string, object?> { ["Name"] = "Eve", [member] = value });

        BinaronException error = Trip.ReadFails<Account>(message, WireFormat.Binary);

        Assert.Contains($"would change Account.{member}", error.Message, StringComparison.OrdinalIgnoreCase);
        Assert.Contains("WireFormat.Binaron4", error.Message);
    }

    [Fact]
    public void Stored_data_in_which_they_are_untouched_is_read() =>
        Assert.Equal("Ada", Trip.Read<Account>(Version4.Write(new Account { Name = "Ada" }), WireFormat.Binary).Name);

    [Fact]
    public void Asking_for_version_4_reads_them_and_version_5_too()
    {
        var stored = new Account { Name = "Ada", IsAdmin = true, Roles = { "admin" } };

        Account read = Trip.Read<Account>(Version4.Write(stored), WireFormat.Binaron4);
        Account current = Trip.Read<Account>(BinaronConvert.SerializeToBytes(new { Name = "Eve", IsAdmin = true }), WireFormat.Binaron4);

        Assert.Equal((true, "admin"), (read.IsAdmin, read.Roles[^1]));
        Assert.Equal(("Eve", false), (current.Name, current.IsAdmin));
    }

    [Fact]
    public void The_guard_holds_for_arguments_contracts_and_nested_objects()
    {
        Assert.Equal(new Ticket("a", 5), Trip.Read<Ticket>(Version4.Write(new Ticket("a", 5)), WireFormat.Binary));
        Assert.Contains("Ticket.Price", Trip.ReadFails<List<Ticket>>(Version4.Write(new[] { new Ticket("a", 0) }), WireFormat.Binary).Message);
        Assert.Equal(1, Trip.Read<OptIn>(Version4.Write(new OptIn { Listed = 1 }), WireFormat.Binary).Listed);
        Assert.Contains("OptIn.Unlisted", Trip.ReadFails<OptIn>(Version4.Write(new OptIn { Unlisted = 1 }), WireFormat.Binary).Message);
    }

    [Fact]
    public void Populating_and_skipping_mismatches_do_not_set_them_either()
    {
        var account = new Account();
        byte[] message = Version4.Write(new { IsAdmin = true, Roles = new[] { "admin" }, Quota = new { Key = 1, Limit = 99 } });

        Assert.Throws<BinaronException>(() => BinaronConvert.Populate(account, new MemoryStream(message)));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Account>(message, new DeserializerOptions { SkipMismatchedValues = true }));
        Assert.Equal((false, 1, 10), (account.IsAdmin, account.Roles.Count, account.Quota.Limit));
    }

    [Fact]
    public void The_names_of_JSON_options_make_no_member_ignored()
    {
        var options = new DeserializerOptions { JsonOptions = JsonSerializerOptions.Web };

        Assert.Equal("Ada", Trip.Read<Account>(Version4.Write(new Account { Name = "Ada" }), WireFormat.Binary, options).Name);
    }

    [Fact]
    public void What_version_5_requires_or_refuses_cannot_be_avoided()
    {
        Assert.Equal(1, Trip.Read<Strict>(Version4.Write(new Strict { Amount = 1 }), WireFormat.Binary).Amount);
        Assert.Contains("required member 'Amount'", Trip.ReadFails<Strict>(Version4.Write(new { }), WireFormat.Binary).Message);
        Assert.Contains("no member 'Other'", Trip.ReadFails<Strict>(Version4.Write(new { Amount = 1, Other = 2 }), WireFormat.Binary).Message);
        Assert.Equal(0, Trip.Read<Strict>(Version4.Write(new { Other = 2 }), WireFormat.Binaron4).Amount);
    }

    [JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
    public class Strict
    {
        [JsonRequired]
        [JsonPropertyName("sum")]
        public int Amount { get; set; }
    }

    public class Account
    {
        private string? _hash;

        public string? Name { get; set; }

        [JsonIgnore]
        public bool IsAdmin { get; set; }

        [Newtonsoft.Json.JsonIgnore]
        public int Level { get; private set; } = 1;

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenReading)]
        public string? Issued { get; set; }

        [JsonIgnore]
        public List<string> Roles { get; } = ["guest"];

        [JsonIgnore]
        public ImmutableArray<int> Codes { get; set; } = [];

        [JsonIgnore]
        public Quota Quota { get; set; } = new() { Key = 1, Limit = 10 };

        [JsonIgnore]
        public DateTime Seen { get; set; } = new(2020, 1, 2);

        [JsonIgnore]
        public string? Alias { get => Name; set => Name = value; }

        [JsonIgnore]
        public bool HasPassword => _hash is not null;

        [JsonIgnore]
        public string Password { set => _hash = value; }
    }

    public class Quota
    {
        public int Key { get; set; }

        public int Limit { get; set; }

        public override bool Equals(object? obj) => obj is Quota other && other.Key == Key;

        public override int GetHashCode() => Key;
    }

    public record Ticket(string Seat, [property: JsonIgnore] int Price = 5);

    [DataContract]
    public class OptIn
    {
        [DataMember]
        public int Listed { get; set; }

        public int Unlisted { get; set; }
    }

    public interface IVisitor
    {
        string? Name { get; set; }

        [JsonIgnore]
        bool IsAdmin { get; set; }
    }

    public sealed class Visitor : IVisitor
    {
        public string? Name { get; set; }

        public bool IsAdmin { get; set; }
    }

    public sealed class Lobby
    {
        public IVisitor Visitor { get; } = new Visitor();
    }

    public sealed class Badge(string name, bool isAdmin = false)
    {
        [JsonIgnore]
        private readonly bool _isAdmin = isAdmin;

        public string Name { get; } = name;

        public bool Opens() => _isAdmin;
    }
}
