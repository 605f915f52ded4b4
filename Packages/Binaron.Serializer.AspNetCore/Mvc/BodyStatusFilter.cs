using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Filters;
using Microsoft.AspNetCore.Mvc.Infrastructure;
using Microsoft.Extensions.DependencyInjection;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>
/// Answers a refused body with a status of its own, such as 413. Model state can only mean 400, and an exception handler
/// would turn an exception into 500.
/// </summary>
internal sealed class BodyStatusFilter : IActionFilter, IOrderedFilter
{
    /// <summary>With MVC's filter for 415, and ahead of the one for invalid model state.</summary>
    public int Order => -3000;

    /// <summary>The caller must also add a model error.</summary>
    public static void Report(HttpContext context, BodyError error) => context.Features.Set(error);

    public void OnActionExecuting(ActionExecutingContext context)
    {
        HttpContext http = context.HttpContext;
        if (context.ModelState.ErrorCount > 0 && http.Features.Get<BodyError>() is { } error)
        {
            ProblemDetails problem = http.RequestServices.GetRequiredService<ProblemDetailsFactory>().CreateProblemDetails(http, error.StatusCode, detail: error.Summary);
            context.Result = new ObjectResult(problem) { StatusCode = error.StatusCode };
        }
    }

    public void OnActionExecuted(ActionExecutedContext context)
    {
    }
}
