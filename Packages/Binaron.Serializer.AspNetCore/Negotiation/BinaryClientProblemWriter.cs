using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Primitives;

namespace Binaron.Serializer.AspNetCore.Negotiation;

/// <summary>The framework's writers give no problem document to a client that accepts only binary. This one asks them again for JSON.</summary>
internal sealed class BinaryClientProblemWriter : IProblemDetailsWriter
{
    public bool CanWrite(ProblemDetailsContext context) => AcceptHeader.IsBinaryOnly(context.HttpContext.Request);

    public async ValueTask WriteAsync(ProblemDetailsContext context)
    {
        IHeaderDictionary headers = context.HttpContext.Request.Headers;
        StringValues accept = headers.Accept;
        headers.Accept = MediaTypes.Json;
        try
        {
            await context.HttpContext.RequestServices.GetRequiredService<IProblemDetailsService>().WriteAsync(context);
        }
        finally
        {
            headers.Accept = accept;
        }
    }
}
