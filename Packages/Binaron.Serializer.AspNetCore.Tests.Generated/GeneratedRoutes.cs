using Microsoft.AspNetCore.Routing;

namespace Binaron.Serializer.AspNetCore.Tests.Generated;

public static class GeneratedRoutes
{
    public static void Map(IEndpointRouteBuilder routes) => Routes.Map(routes);
}
