// Prints path, line, name, verdict and the targets' paths and lines, for each call in the files given.
// Only .NET's own libraries are at hand, and no symbol is defined for `#if`.
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var trees = args.Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), path: path)).ToList();
var runtime = Path.GetDirectoryName(typeof(object).Assembly.Location);
var libraries = Directory.GetFiles(runtime, "*.dll").Select(path => MetadataReference.CreateFromFile(path));
var compilation = CSharpCompilation.Create("corpus", trees, libraries);

foreach (var tree in trees) {
  var model = compilation.GetSemanticModel(tree);
  var root = tree.GetRoot();
  foreach (var node in root.DescendantNodes()) {
    switch (node) {
      case InvocationExpressionSyntax call when NameOf(call.Expression) is { } name && name.Text != "nameof":
        Print(name, model.GetSymbolInfo(call.Expression).Symbol);
        break;
      case ObjectCreationExpressionSyntax creation when NameOf(creation.Type) is { } name:
        Print(name, model.GetSymbolInfo(creation.Type).Symbol);
        break;
      case ImplicitObjectCreationExpressionSyntax creation:
        Print(creation.NewKeyword, model.GetTypeInfo(creation).Type);
        break;
      case ConstructorInitializerSyntax initializer when initializer.IsKind(SyntaxKind.BaseConstructorInitializer):
        Print(initializer.ThisOrBaseKeyword, model.GetDeclaredSymbol(initializer.Parent).ContainingType.BaseType);
        break;
    }
  }
  // Nothing is known of the calls in a branch that is switched off.
  foreach (var skipped in root.DescendantTrivia().Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia))) {
    foreach (Match word in Regex.Matches(skipped.ToString(), @"\w+(?=\s*[(<{])")) {
      Console.WriteLine($"{Place(Location.Create(tree, new(skipped.SpanStart + word.Index, 0)))}\t{word.Value}\tunknown");
    }
  }
}

static SyntaxToken? NameOf(SyntaxNode node) => node switch {
  SimpleNameSyntax simple => simple.Identifier,
  QualifiedNameSyntax qualified => qualified.Right.Identifier,
  MemberAccessExpressionSyntax access => access.Name.Identifier,
  MemberBindingExpressionSyntax binding => binding.Name.Identifier,
  _ => null,
};

static void Print(SyntaxToken name, ISymbol target) {
  var homes = target?.Locations.Where(location => location.IsInSource).ToList();
  var verdict = target switch {
    null or IErrorTypeSymbol => "unknown",
    _ when homes.Count == 0 || target is IMethodSymbol { ContainingType.TypeKind: TypeKind.Delegate } => "external",
    ILocalSymbol or IParameterSymbol or ITypeParameterSymbol or IMethodSymbol { MethodKind: MethodKind.LocalFunction } => "local",
    ITypeSymbol => "class",
    IMethodSymbol => target.ContainingType.TypeKind == TypeKind.Interface ? "interface member" : "method",
    _ => "field",
  };
  var targets = verdict is "unknown" or "external" ? [] : homes.Select(Place);
  Console.WriteLine(string.Join("\t", [Place(name.GetLocation()), name.Text, verdict, .. targets]));
}

static string Place(Location location) => $"{location.SourceTree.FilePath}\t{location.GetLineSpan().StartLinePosition.Line + 1}";
