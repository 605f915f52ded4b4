using Binaron.Serializer.AspNetCore.Tests.Generated;
using Microsoft.AspNetCore.Mvc;

namespace Binaron.Serializer.AspNetCore.Tests.Differential;

/// <summary>The counterpart of <see cref="Routes"/>.</summary>
[ApiController]
[Route("scripted/[action]")]
public sealed class ScriptedController(Script script) : ControllerBase
{
    [HttpGet]
    public Everything Value() => script.Make<Everything>();

    [HttpGet]
    public Profile Derived() => script.Make<Profile>();

    [HttpGet]
    [ActionName("task")]
    public Task<Profile[]> Later() => Task.Run(script.Make<Profile[]>);

    [HttpGet]
    public object Untyped() => script.Make<Profile[]>();

    [HttpGet]
    public Profile[] Array() => script.Make<Profile[]>();

    [HttpGet]
    public ActionResult<Profile[]> Filtered() => script.Make<Profile[]>();

    [HttpGet]
    public Shape Polymorphic() => script.Make<Shape>();

    [HttpGet]
    public IEnumerable<Profile> Lazy() => script.Make<List<Profile>>().Select(profile => profile);

    [HttpGet("/scripted/async")]
    public IAsyncEnumerable<Shape> Sequence() => script.Make<List<Shape>>().ToAsyncEnumerable();

    [HttpGet]
    public Dictionary<Shade, Profile> Map() => script.Make<Dictionary<Shade, Profile>>();

    [HttpGet("/scripted/ok")]
    public IActionResult Fine() => Ok(script.Make<Profile[]>());

    [HttpGet("/scripted/created")]
    public IActionResult Made() => Created("/there", script.Make<Profile>());

    [HttpGet]
    public ActionResult<Scalars> Either() => script.Make<bool>() ? script.Make<Scalars>() : NotFound(script.Make<Profile>());

    [HttpGet("/scripted/problem")]
    public IActionResult Trouble() => Problem("Sorry.", statusCode: 409);

    [HttpGet]
    public string Text() => script.Make<string>();

    [HttpGet]
    public Profile Nothing() => script.WithStatus<Profile>(Response, 204);

    [HttpGet("/scripted/accepted")]
    public Profile Pending() => script.WithStatus<Profile>(Response, 202);

    [HttpPost]
    public Everything Value(Everything body) => script.Echo(body);

    [HttpPost]
    public Strict Strict(Strict body) => script.Echo(body);

    [HttpPost]
    public Populated Populated(Populated body) => script.Echo(body);

    [HttpPost]
    public Shape Polymorphic(Shape body) => script.Echo(body);

    [HttpPost]
    public Guarded Guarded(Guarded body) => script.Echo(body);

    [HttpPost]
    public List<Profile> List(List<Profile> body) => script.Echo(body);

    [HttpPost]
    public Dictionary<Shade, int> Map(Dictionary<Shade, int> body) => script.Echo(body);

    [HttpPost]
    public Profile? Optional(Profile? body) => script.Echo(body);

    [HttpPost]
    public long Number([FromBody] long body) => script.Echo(body);

    [HttpPost]
    public Grouped Grouped(int page, Profile body) => script.Echo(new Grouped(page, body));

    [HttpPost]
    public Profile Signed([FromHeader(Name = "X-Sent-Type")] string type, Profile body) => script.Echo((type == Request.ContentType, body)).body;
}
