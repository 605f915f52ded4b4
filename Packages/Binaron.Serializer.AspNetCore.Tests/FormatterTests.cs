using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Formatters;
using Microsoft.AspNetCore.OData;
using Microsoft.AspNetCore.OData.Query;
using Microsoft.AspNetCore.OData.Routing.Controllers;
using Microsoft.Extensions.Logging.Abstractions;
using Microsoft.OData.ModelBuilder;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

/// <summary>Binary follows the JSON formatter that MVC would pick, or leaves the action alone.</summary>
public sealed class FormatterTests
{
    public static TheoryData<string> Accepts => [BinaryType, $"{BinaryType}, {JsonType}; q=0.9", $"{BinaryType}, */*; q=0.1"];

    [Theory]
    [MemberData(nameof(Accepts))]
    public async Task A_second_formatter_is_followed_for_what_it_takes(string accept)
    {
        var json = new JsonOptions();
        json.JsonSerializerOptions.TypeInfoResolver = new DefaultJsonTypeInfoResolver().WithAddedModifier(type =>
            type.Properties.Where(property => property.Name == "id").ToList().ForEach(property => (property.Get, property.Set) = (null, null)));
        await using TestApp app = await Shop.StartAsync(services: s => s.Configure<MvcOptions>(o =>
        {
            o.OutputFormatters.Insert(0, new ListsOnlyOutput(json.JsonSerializerOptions));
            o.InputFormatters.Insert(0, new OrdersOnlyInput(json));
        }));

        HttpResponseMessage list = await app.PostAsync("/mvc/batch", Body(new[] { Order.Sample(3) }, WireFormat.Binary), accept);
        HttpResponseMessage single = await app.GetAsync("/mvc/orders/4", accept);
        HttpResponseMessage created = await app.PostAsync("/mvc/orders", Body(Order.Sample(5), WireFormat.Binary), accept);

        Assert.Equal((BinaryType, 0), (list.MediaType(), (await list.Content.ReadFromBinaronAsync<Order[]>())![0].Id));
        Assert.Equal((BinaryType, 4), (single.MediaType(), (await single.Content.ReadFromBinaronAsync<Order>())!.Id));
        Assert.Equal(0, (await created.Content.ReadFromBinaronAsync<Order>())!.Id);
    }

    [Theory]
    [MemberData(nameof(Accepts))]
    public async Task A_formatter_that_works_in_its_own_way_is_not_bypassed(string accept)
    {
        await using TestApp app = await Shop.StartAsync(services: s => s.Configure<MvcOptions>(o =>
        {
            o.OutputFormatters.Insert(0, new RedactingOutput());
            o.InputFormatters.Insert(0, new ReplacingInput());
        }));

        Assert.Equal("null", await (await app.GetAsync("/mvc/orders/1", accept)).TextAsync());
        Assert.Equal(HttpStatusCode.UnsupportedMediaType, (await app.PostAsync("/mvc/orders", Body(Order.Sample(1), WireFormat.Binary))).StatusCode);
        Assert.Equal("/mvc/orders/9", (await app.Client.PostAsBinaronAsync("/mvc/orders", Order.Sample(1))).Headers.Location!.AbsolutePath);
    }

    [Theory]
    [MemberData(nameof(Accepts))]
    public async Task OData_keeps_its_own_actions(string accept)
    {
        var model = new ODataConventionModelBuilder();
        model.EntitySet<Member>("Members").EntityType.Ignore(member => member.Hash);
        await using TestApp app = await Shop.StartAsync(services: s => s.AddControllers().AddOData(o => o.AddRouteComponents("odata", model.GetEdmModel())));

        HttpResponseMessage response = await app.GetAsync("/odata/Members", accept);

        Assert.Equal(JsonType, response.MediaType());
        Assert.EndsWith("""[{"Id":1}]}""", await response.TextAsync());
        Assert.Equal(BinaryType, (await app.GetAsync("/mvc/orders/1", accept)).MediaType());
    }

    private sealed class ListsOnlyOutput(JsonSerializerOptions options) : SystemTextJsonOutputFormatter(options)
    {
        protected override bool CanWriteType(Type? type) => type == typeof(List<Order>);
    }

    private sealed class OrdersOnlyInput(JsonOptions options) : SystemTextJsonInputFormatter(options, NullLogger<SystemTextJsonInputFormatter>.Instance)
    {
        protected override bool CanReadType(Type type) => type == typeof(Order);
    }

    private sealed class RedactingOutput() : SystemTextJsonOutputFormatter(JsonSerializerOptions.Web)
    {
        public override Task WriteAsync(OutputFormatterWriteContext context) => context.HttpContext.Response.WriteAsync("null");
    }

    private sealed class ReplacingInput() : SystemTextJsonInputFormatter(new(), NullLogger<SystemTextJsonInputFormatter>.Instance)
    {
        public override Task<InputFormatterResult> ReadAsync(InputFormatterContext context) => InputFormatterResult.SuccessAsync(Order.Sample(9));
    }
}

public sealed class Member
{
    public int Id { get; set; } = 1;

    public string Hash { get; set; } = Account.Secret;
}

public sealed class MembersController : ODataController
{
    [EnableQuery]
    public IActionResult Get() => Ok(new Member[] { new() }.AsQueryable());
}
