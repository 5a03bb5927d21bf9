import java.nio.file.Files;
import java.nio.file.Path;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.KotlinCoreEnvironment;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.psi.*;
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;

/** Prints path, line, name, scope, kind and whether it is optional, for each definition in the files given. */
public class Definitions {
  public static void main(String[] paths) throws Exception {
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), new CompilerConfiguration(), EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var parser = new KtPsiFactory(environment.getProject(), false);
    for (var path : paths) {
      var text = Files.readString(Path.of(path)).replace("\r\n", "\n");
      new Definitions(path, text).visit(parser.createFile("source.kt", text), "");
    }
    System.exit(0);
  }

  final String path;
  final String text;

  Definitions(String path, String text) {
    this.path = path;
    this.text = text;
  }

  void visit(KtDeclarationContainer container, String scope) {
    for (var declaration : container.getDeclarations()) {
      if (declaration instanceof KtNamedFunction function) {
        var receiver = function.getReceiverTypeReference();
        print(function.getNameIdentifier(), function.getName(), receiver == null ? scope : scope + "." + receiver.getText(), "function", false);
      } else if (declaration instanceof KtSecondaryConstructor constructor) {
        print(constructor.getConstructorKeyword(), "constructor", scope, "function", false);
      } else if (declaration instanceof KtTypeAlias alias) {
        print(alias.getNameIdentifier(), alias.getName(), scope, "type", false);
      } else if (declaration instanceof KtClassOrObject type) {
        var name = type.getNameIdentifier();
        // A companion object need not have a name.
        if (!(type instanceof KtEnumEntry)) print(name == null ? type : name, type.getName(), scope, "type", name == null);
        visit(type, scope + "." + type.getName());
      }
    }
  }

  void print(PsiElement at, String name, String scope, String kind, boolean optional) {
    var line = text.substring(0, at.getTextOffset()).chars().filter(character -> character == '\n').count() + 1;
    System.out.println(String.join("\t", path, "" + line, name, scope.replaceAll("\\s", ""), kind, "" + optional));
  }
}
