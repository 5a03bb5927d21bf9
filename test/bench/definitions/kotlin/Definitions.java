import java.nio.file.Files;
import java.nio.file.Path;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.KotlinCoreEnvironment;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.psi.*;
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.util.PsiTreeUtil;

/** Prints path, line, name, scope, kind and whether it is optional, for each definition in the files given. */
public class Definitions {
  public static void main(String[] paths) throws Exception {
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), new CompilerConfiguration(), EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var parser = new KtPsiFactory(environment.getProject(), false);
    for (var path : paths) {
      var text = Files.readString(Path.of(path)).replace("\r\n", "\n");
      new Definitions(path, text).visit(parser.createFile("source.kt", text), "", false);
    }
    System.exit(0);
  }

  final String path;
  final String text;

  Definitions(String path, String text) {
    this.path = path;
    this.text = text;
  }

  void visit(PsiElement element, String scope, boolean isLocal) {
    if (element instanceof KtNamedFunction function && function.getName() != null) {
      var receiver = function.getReceiverTypeReference();
      var owner = receiver == null ? scope : scope + "." + receiver.getText();
      print(function.getNameIdentifier(), function.getName(), owner, "function", isLocal);
    } else if (element instanceof KtSecondaryConstructor constructor) {
      print(constructor.getConstructorKeyword(), "constructor", scope, "function", isLocal);
    } else if (element instanceof KtTypeAlias alias) {
      print(alias.getNameIdentifier(), alias.getName(), scope, "type", isLocal);
    } else if (element instanceof KtClassOrObject type && type.getName() != null && !(type instanceof KtEnumEntry)) {
      // A companion object need not be given a name.
      var name = type.getNameIdentifier();
      print(name == null ? type : name, type.getName(), scope, "type", isLocal || name == null);
    }
    var isDeclaration = element instanceof KtDeclaration;
    var innerScope = isDeclaration ? scope + "." + ((KtDeclaration) element).getName() : scope;
    var holdsLocals = isLocal || (isDeclaration && !(element instanceof KtClassOrObject));
    for (var child : element.getChildren()) visit(child, innerScope, holdsLocals);
  }

  void print(PsiElement at, String name, String scope, String kind, boolean optional) {
    var line = text.substring(0, at.getTextOffset()).chars().filter(character -> character == '\n').count() + 1;
    System.out.println(String.join("\t", path, "" + line, name, scope.replaceAll("\\s", ""), kind, "" + optional));
  }
}
