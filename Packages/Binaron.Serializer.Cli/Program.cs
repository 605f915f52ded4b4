using Binaron.Serializer.Cli;

return CommandLine.Run(args, Host.OfConsole());
