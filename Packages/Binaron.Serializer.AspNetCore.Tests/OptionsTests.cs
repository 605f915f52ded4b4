using Binaron.Serializer.CustomObject;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class OptionsTests
{
    [Theory]
    [InlineData("/mvc")]
    [InlineData("/min")]
    public async Task Models_are_built_from_the_requests_scope_in_every_format(string api)
    {
        await using TestApp app = await Shop.StartAsync(
            options: o => o.UseRequestServices = true,
            services: s => s.AddHttpContextAccessor().AddScoped<Tariff>(),
            middleware: a => a.MapPost("/min/quote", (Quote quote) => quote.Describe()).WithBinaron());
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            Assert.Equal($"3 for {format}", await (await app.PostAsync($"{api}/quote?customer={format}", Body(new { quantity = 3 }, format))).TextAsync());
            Assert.Equal(HttpStatusCode.BadRequest, (await app.PostAsync($"{api}/quote", Body(new { quantity = 300 }, format))).StatusCode);
        }

        Assert.Equal(HttpStatusCode.BadRequest, (await app.PostAsync($"{api}/quote", Body("{"u8.ToArray(), JsonType))).StatusCode);
    }

    [Fact]
    public async Task Providers_and_factories_come_from_the_options()
    {
        await using TestApp app = await StartAsync(
            s => s.Configure<BinaronOptions>(o =>
            {
                o.SerializerOptions.CustomObjectIdentifierProviders.Add(new People());
                o.DeserializerOptions.CustomObjectFactories.Add(new People());
            }),
            a => a.MapPost("/", (Person[] people) => people).WithBinaron());

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync(
            "/", new[] { new Person(), new Employee { Salary = "high" } }, new SerializerOptions { CustomObjectIdentifierProviders = [new People()] });

        Person[] read = (await response.Content.ReadFromBinaronAsync<Person[]>(new DeserializerOptions { CustomObjectFactories = [new People()] }))!;
        Assert.IsType<Person>(read[0]);
        Assert.Equal("high", Assert.IsType<Employee>(read[1]).Salary);
    }

    [Fact]
    public async Task JSON_cannot_be_sent_under_the_binary_media_type()
    {
        var error = await Assert.ThrowsAsync<InvalidOperationException>(() => Shop.StartAsync(options: o => o.SerializerOptions.Format = WireFormat.Json));

        Assert.Contains("binary format", error.Message);
    }

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public async Task Settings_that_the_JSON_contract_would_override_are_refused(bool isForWriting)
    {
        await RefusedAsync("RuleSet", o => _ = isForWriting ? o.SerializerOptions.RuleSet = RuleSet.Binaron4 : o.DeserializerOptions.RuleSet = RuleSet.Binaron4);
        await RefusedAsync("JsonOptions", o => _ = isForWriting ? o.SerializerOptions.JsonOptions = new() : o.DeserializerOptions.JsonOptions = new());
        await RefusedAsync("PreserveReferences", o => _ = isForWriting ? o.SerializerOptions.PreserveReferences = true : o.DeserializerOptions.PreserveReferences = true);

        static async Task RefusedAsync(string name, Action<BinaronOptions> options) =>
            Assert.Contains(name, (await Assert.ThrowsAsync<InvalidOperationException>(() => Shop.StartAsync(options: options))).Message);
    }

    [Fact]
    public async Task Registering_twice_is_harmless()
    {
        await using TestApp app = await Shop.StartAsync(services: s => s.AddBinaron().AddMvcCore().AddBinaron());

        Assert.Equal(BinaryType, (await app.GetAsync("/mvc/orders/1", BinaryType)).MediaType());
        Assert.Equal(JsonType, (await app.GetAsync("/mvc/orders/1", $"{BinaryType};q=0")).MediaType());
    }

    private sealed class People : ICustomObjectIdentifierProvider, ICustomObjectFactory
    {
        public Type BaseType => typeof(Person);

        public object GetIdentifier(Type objectType) => objectType.Name;

        public object? Create(object identifier) => identifier is nameof(Employee) ? new Employee() : new Person();
    }
}
