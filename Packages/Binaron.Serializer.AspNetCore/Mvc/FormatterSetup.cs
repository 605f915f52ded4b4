using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Formatters;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>Adds the formatters once the app has settled its own, and takes the contract from those.</summary>
internal sealed class FormatterSetup(IOptions<BinaronOptions> binaron, IOptions<JsonOptions> json, IServiceProvider services) : IPostConfigureOptions<MvcOptions>
{
    public void PostConfigure(string? name, MvcOptions options)
    {
        SystemTextJsonInputFormatter input = Find<SystemTextJsonInputFormatter>(options.InputFormatters);
        SystemTextJsonOutputFormatter output = Find<SystemTextJsonOutputFormatter>(options.OutputFormatters);
        var reader = new WebSerializer(binaron.Value, input.SerializerOptions, services);
        bool showsMessages = json.Value.AllowInputFormatterExceptionMessages;
        if (binaron.Value.UseRequestServices)
        {
            options.InputFormatters.Insert(options.InputFormatters.IndexOf(input), new BinaronInputFormatter(reader, WireFormat.Json, showsMessages));
        }

        options.InputFormatters.Add(new BinaronInputFormatter(reader, WireFormat.Binary, showsMessages));
        options.OutputFormatters.Add(new BinaronOutputFormatter(new WebSerializer(binaron.Value, output.SerializerOptions, services), output));
        options.Filters.Add(new BodyStatusFilter());
    }

    private static T Find<T>(IEnumerable<object> formatters) => formatters.OfType<T>().FirstOrDefault() ?? throw new InvalidOperationException(
        $"AddBinaron needs MVC's {typeof(T).Name}. Binary follows System.Text.Json's contract, so beside another JSON library it could show or set members that the app hides.");
}
