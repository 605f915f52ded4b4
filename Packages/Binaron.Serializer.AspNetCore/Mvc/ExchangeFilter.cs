using Microsoft.AspNetCore.Mvc.Filters;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>Prepares a request before the app's own filters and binders see it.</summary>
internal sealed class ExchangeFilter(WebSerializer serializer) : IResourceFilter, IOrderedFilter
{
    public int Order => int.MinValue;

    public void OnResourceExecuting(ResourceExecutingContext context) => serializer.Enter(context.HttpContext);

    public void OnResourceExecuted(ResourceExecutedContext context)
    {
    }
}
