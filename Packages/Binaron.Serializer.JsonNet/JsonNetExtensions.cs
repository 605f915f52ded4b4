using System.Diagnostics.CodeAnalysis;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.JsonNet;
using Newtonsoft.Json;

namespace Binaron.Serializer;

/// <summary>Brings Json.NET's converters, nodes and settings to a serializer.</summary>
public static class JsonNetExtensions
{
    private const string Reflects = "Json.NET works by reflection.";

    private static JsonNetAdapter? s_plain;

    /// <summary>
    /// A serializer that runs Json.NET's converters, carries <c>JToken</c> and follows the settings, in the binary format and in JSON.
    /// It learns each type anew, so make it once and keep it. Later changes to the settings have no effect on it.
    /// </summary>
    /// <param name="serializer">The serializer whose other settings are kept.</param>
    /// <param name="settings">They apply on top of <see cref="JsonConvert.DefaultSettings"/>, as in <see cref="JsonConvert"/>.</param>
    /// <exception cref="BinaronException">A setting cannot be kept. The message names it, and what to use instead.</exception>
    [RequiresUnreferencedCode(Reflects)]
    [RequiresDynamicCode(Reflects)]
    public static BinaronSerializer WithJsonNet(this BinaronSerializer serializer, JsonSerializerSettings? settings = null)
    {
        ArgumentNullException.ThrowIfNull(serializer);
        JsonNetAdapter adapter = settings is null && JsonConvert.DefaultSettings is null ? s_plain ??= new(Settings.Take(null)) : new(Settings.Take(settings));
        Newtonsoft.Json.JsonSerializer taken = adapter.Settings.Model;

        JsonSerializerOptions json = serializer.JsonOptions is { } own ? new(own) : new();
        json.ReadCommentHandling = JsonCommentHandling.Skip;
        json.AllowTrailingCommas = true;
        json.WriteIndented |= taken.Formatting == Formatting.Indented;
        json.DictionaryKeyPolicy = adapter.KeyPolicy ?? json.DictionaryKeyPolicy;
        if (taken.MissingMemberHandling == MissingMemberHandling.Error)
        {
            json.UnmappedMemberHandling = JsonUnmappedMemberHandling.Disallow;
        }

        if (taken.StringEscapeHandling == StringEscapeHandling.EscapeNonAscii)
        {
            json.Encoder = JavaScriptEncoder.Default;
        }

        return serializer with
        {
            Adapter = adapter,
            JsonOptions = json,
            SkipNullValues = serializer.SkipNullValues || taken.NullValueHandling == NullValueHandling.Ignore,
            PreserveReferences = serializer.PreserveReferences || taken.PreserveReferencesHandling != PreserveReferencesHandling.None,
            MaxDepth = adapter.Settings.MaxDepth ?? serializer.MaxDepth,
        };
    }
}
