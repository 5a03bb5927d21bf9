// Prints path, line, name, scope and kind for each definition in the files given.
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

foreach (var path in args) {
  var text = File.ReadAllText(path);
  // Read with none and with all of the symbols that `#if` asks for, to see the branches on both sides.
  var symbols = Regex.Matches(text, @"(?<=#\s*(el)?if\b.*)\w+").Select(match => match.Value);
  var trees = new[] { symbols.Take(0), symbols }.Select(defined => CSharpSyntaxTree.ParseText(text, new CSharpParseOptions(preprocessorSymbols: defined)));
  foreach (var row in trees.SelectMany(tree => tree.GetRoot().DescendantNodes()).Select(Describe).Distinct()) {
    if (row != null) Console.WriteLine($"{path}\t{row}");
  }
}

static string Describe(SyntaxNode node) {
  var (token, name, kind) = node switch {
    BaseTypeDeclarationSyntax type => (type.Identifier, null, "type"),
    DelegateDeclarationSyntax type => (type.Identifier, null, "type"),
    MethodDeclarationSyntax method => (method.Identifier, null, "function"),
    LocalFunctionStatementSyntax local => (local.Identifier, null, "function"),
    ConstructorDeclarationSyntax constructor => (constructor.Identifier, null, "function"),
    DestructorDeclarationSyntax destructor => (destructor.Identifier, $"~{destructor.Identifier}", "function"),
    OperatorDeclarationSyntax overload => (overload.OperatorKeyword, $"operator{overload.OperatorToken}", "function"),
    ConversionOperatorDeclarationSyntax conversion => (conversion.OperatorKeyword, $"operator{conversion.Type}", "function"),
    _ => (default(SyntaxToken), (string)null, (string)null),
  };
  if (kind == null) return null;
  var line = token.GetLocation().GetLineSpan().StartLinePosition.Line + 1;
  // Each overload is a definition of its own, so its line serves as its scope.
  return $"{line}\t{name ?? token.Text}\t{line}\t{kind}";
}
