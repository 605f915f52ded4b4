namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>Registering this type registers every model of the samples.</summary>
public sealed record AllSamples(
    GetterSamples Getters, NotDataSamples NotData, LossSamples Losses, DomainSamples Domain, PastSamples Past, CacheSamples Caches,
    SharingSamples Sharing, SharingSamples.Sale Sale, SharingSamples.Thrice Thrice);
