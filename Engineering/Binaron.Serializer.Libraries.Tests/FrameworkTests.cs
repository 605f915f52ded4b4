using System.Security.Claims;
using System.Text.Json;
using Microsoft.EntityFrameworkCore;
using Microsoft.Extensions.AI;
using static Binaron.Serializer.Libraries.Tests.Check;

namespace Binaron.Serializer.Libraries.Tests;

/// <summary>Microsoft's libraries, and the types of .NET itself that are refused.</summary>
public class FrameworkTests
{
    [Fact]
    public void Chat()
    {
        var call = new FunctionCallContent("1", "weather", new Dictionary<string, object?> { ["city"] = "Oslo" });
        var picture = new DataContent(new byte[] { 1, 2 }, "image/png");
        var response = new ChatResponse(
        [
            new ChatMessage(ChatRole.Assistant, [new TextContent("Hello"), new TextReasoningContent("Hm"), call]) { AuthorName = "bot" },
            new ChatMessage(ChatRole.Tool, [new FunctionResultContent("1", "rain"), picture, new UriContent("https://example.org/a.png", "image/png"), new ErrorContent("no")]),
        ])
        {
            ModelId = "model",
            CreatedAt = DateTimeOffset.UnixEpoch,
            FinishReason = ChatFinishReason.Stop,
            Usage = new UsageDetails { InputTokenCount = 3, AdditionalCounts = new() { ["cached"] = 1 } },
            AdditionalProperties = new() { ["Region"] = "north" },
        };
        Carries(response, show: AsJson);
        Carries(response, show: copy => (copy.Text, copy.AdditionalProperties!["region"]));
        Carries(response, new BinaronSerializer { JsonOptions = AIJsonUtilities.DefaultOptions }, AsJson);
        Carries(new ChatResponse(new ChatMessage(ChatRole.Assistant, "Hello")));
        Carries(new ChatResponseUpdate(ChatRole.Assistant, "Hel"));
        Carries(new ChatOptions { Temperature = 0.5f, StopSequences = ["end"], ToolMode = ChatToolMode.RequireSpecific("weather"), ResponseFormat = ChatResponseFormat.Json }, show: AsJson);

        float[] vector = [1, 2];
        Carries(new Embedding<float>(vector) { ModelId = "model" }, show: AsJson);
        Carries(picture, show: data => (data.Uri, data.MediaType, data.Data.ToArray()));
        var embeddings = new GeneratedEmbeddings<Embedding<float>>([new(vector)]) { Usage = new() { InputTokenCount = 1 } };
        Needs(embeddings, FieldsOf(typeof(GeneratedEmbeddings<>)), show: all => (all[0].Vector.ToArray(), all.Usage?.InputTokenCount));

        static object AsJson<T>(T value) => JsonSerializer.Serialize(value, AIJsonUtilities.DefaultOptions);
    }

    [Fact]
    public void EntitiesWithBackReferences()
    {
        using var store = new Store();
        store.Add(new Blog { Name = "News", Posts = { new Post { Title = "One" }, new Post { Title = "Two" } } });
        store.SaveChanges();
        store.ChangeTracker.Clear();

        Blog blog = store.Set<Blog>().Include(blog => blog.Posts).Single();
        var recipe = new BinaronSerializer { PreserveReferences = true };
        Needs(blog, recipe, "PreserveReferences", Show);
        Needs(blog.Posts.First(), recipe, "PreserveReferences", post => (post.Blog!.Posts.Contains(post), Show(post.Blog)));

        static object Show(Blog blog) => (blog.Id, blog.Name, blog.Posts.Select(post => (post.Id, post.Title, post.Blog == blog)).ToList());
    }

    [Fact]
    public void Principals()
    {
        var user = new ClaimsPrincipal(new ClaimsIdentity([new Claim(ClaimTypes.Name, "ann"), new Claim(ClaimTypes.Role, "admin")], "cookie"));
        Needs(user, With(Surrogate.Create<ClaimsPrincipal, byte[]>(Write, bytes => new ClaimsPrincipal(new BinaryReader(new MemoryStream(bytes))))));
        Needs(new Claim("role", "admin", "text", "issuer"), With(Surrogate.Create<Claim, string[]>(c => [c.Type, c.Value, c.ValueType, c.Issuer], p => new Claim(p[0], p[1], p[2], p[3]))));

        static byte[] Write(ClaimsPrincipal principal)
        {
            var bytes = new MemoryStream();
            principal.WriteTo(new BinaryWriter(bytes));
            return bytes.ToArray();
        }
    }

    [Fact]
    public void Exceptions()
    {
        BinaronSerializer recipe = With(Surrogate.Create<Exception, Failure>(
            error => new Failure(error.Message, error.InnerException),
            failure => new InvalidOperationException(failure.Message, failure.Cause)));
        Needs<Exception>(new TimeoutException("outer", new IOException("inner")), recipe, show: error => (error.Message, error.InnerException!.Message));
    }

    private sealed record Failure(string Message, Exception? Cause);

    private sealed class Store : DbContext
    {
        protected override void OnConfiguring(DbContextOptionsBuilder optionsBuilder) => optionsBuilder.UseInMemoryDatabase("blogs");

        protected override void OnModelCreating(ModelBuilder modelBuilder) => modelBuilder.Entity<Blog>();
    }

    private sealed class Blog
    {
        public int Id { get; private set; }

        public required string Name { get; set; }

        public HashSet<Post> Posts { get; } = [];
    }

    private sealed class Post
    {
        public int Id { get; private set; }

        public required string Title { get; set; }

        public Blog? Blog { get; set; }
    }
}
