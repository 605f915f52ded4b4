using System.Net.Http.Json;
using Binaron.Serializer.Http;

namespace Binaron.Serializer.Tests.Http;

public sealed class ClientCollectionTests
{
    [Fact]
    public async Task A_collection_with_members_of_its_own_is_read_as_its_items()
    {
        var page = new PagedList { 1, 2 };
        using HttpContent json = JsonContent.Create(page);
        using HttpContent binary = BinaronContent.Create(page);

        foreach (HttpContent content in new[] { json, binary })
        {
            PagedList? read = await content.ReadFromBinaronAsync<PagedList>(cancellationToken: CancellationToken.None);
            Assert.Equal("1,2", string.Join(',', read!));
        }

        Assert.Throws<BinaronException>(() => BinaronSerializer.Default.SerializeToBytes(page));
    }

    public sealed class PagedList : List<int>
    {
        public int Total { get; set; }
    }
}
