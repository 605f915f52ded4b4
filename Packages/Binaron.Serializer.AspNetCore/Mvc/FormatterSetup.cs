using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Formatters;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>Adds the formatters once the app has settled its own, and takes the contracts from those.</summary>
internal sealed class FormatterSetup(IOptions<BinaronOptions> binaron, IOptions<JsonOptions> json, IServiceProvider services) : IPostConfigureOptions<MvcOptions>
{
    public void PostConfigure(string? name, MvcOptions options)
    {
        Find<SystemTextJsonInputFormatter>(options.InputFormatters);
        SystemTextJsonOutputFormatter output = Find<SystemTextJsonOutputFormatter>(options.OutputFormatters);
        var writer = new WebSerializer(binaron.Value, output.SerializerOptions, services);
        Dictionary<IInputFormatter, WebSerializer> readers = JsonFormatters.Followable<SystemTextJsonInputFormatter>(options.InputFormatters).Distinct()
            .ToDictionary(IInputFormatter (input) => input, input => new WebSerializer(binaron.Value, input.SerializerOptions, services));

        BinaronInputFormatter Input(WireFormat format) => new(format, writer, options.InputFormatters, readers, json.Value.AllowInputFormatterExceptionMessages);
        if (binaron.Value.UseRequestServices)
        {
            options.InputFormatters.Insert(0, Input(WireFormat.Json));
        }

        options.InputFormatters.Add(Input(WireFormat.Binary));
        options.OutputFormatters.Add(new BinaronOutputFormatter(writer, output));
        options.Filters.Add(new ExchangeFilter(writer));
        options.Filters.Add(new BodyStatusFilter());
    }

    private static T Find<T>(IEnumerable<object> formatters) => formatters.OfType<T>().FirstOrDefault() ?? throw new InvalidOperationException(
        $"AddBinaron needs MVC's {typeof(T).Name}. Binary follows System.Text.Json's contract, so beside another JSON library it could show or set members that the app hides.");
}
