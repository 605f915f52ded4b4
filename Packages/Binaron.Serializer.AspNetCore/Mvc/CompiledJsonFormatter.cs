using System.Text;
using Microsoft.AspNetCore.Mvc.Formatters;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>Stands in for MVC's JSON formatter after that has been selected.</summary>
internal sealed class CompiledJsonFormatter(WebSerializer serializer, SystemTextJsonOutputFormatter original) : TextOutputFormatter
{
    public override Encoding SelectCharacterEncoding(OutputFormatterWriteContext context) => original.SelectCharacterEncoding(context);

    public override Task WriteResponseBodyAsync(OutputFormatterWriteContext context, Encoding selectedEncoding) =>
        selectedEncoding.CodePage == Encoding.UTF8.CodePage
            ? serializer.WriteJsonAsync(context.HttpContext, context.Object, context.ObjectType)
            : original.WriteResponseBodyAsync(context, selectedEncoding);
}
