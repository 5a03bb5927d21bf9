import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.ToolProvider;

/** Prints path, line, name, verdict and the target's path and line, for each call in the files given. */
public class Calls extends TreePathScanner<Void, Void> {
  static Trees trees;

  public static void main(String[] paths) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    // Libraries may be missing, and errors must not end the analysis.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "1000000");
    var task = (JavacTask) compiler.getTask(null, files, error -> {}, options, null, files.getJavaFileObjects(paths));
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    for (var unit : units) new Calls().scan(unit, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    var callee = call.getMethodSelect();
    var name = callee instanceof MemberSelectTree select ? select.getIdentifier().toString() : callee.toString();
    var target = elementOf(callee);
    // `this(…)` stays within its class.
    if (!name.equals("this")) print(callee, name, name.equals("super") && target != null ? target.getEnclosingElement() : target);
    return super.visitMethodInvocation(call, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree creation, Void unused) {
    Tree type = creation.getIdentifier() instanceof ParameterizedTypeTree generic ? generic.getType() : creation.getIdentifier();
    print(type, type.toString().replaceAll(".*\\.", ""), elementOf(type));
    return super.visitNewClass(creation, unused);
  }

  Element elementOf(Tree tree) {
    return trees.getElement(new TreePath(getCurrentPath(), tree));
  }

  void print(Tree callee, String name, Element target) {
    var unit = getCurrentPath().getCompilationUnit();
    var end = trees.getSourcePositions().getEndPosition(unit, callee);
    // What the compiler adds has no end: an implicit `super()`, or the `new` of an enum constant.
    if (end < 0) return;
    var site = place(unit, end - 1) + "\t" + name + "\t";
    var home = target == null ? null : trees.getPath(target);
    if (target == null || target.asType().getKind() == TypeKind.ERROR) System.out.println(site + "unknown");
    else if (home == null) System.out.println(site + "external");
    else System.out.println(site + verdictOf(target) + "\t" + place(home.getCompilationUnit(), nameOffset(home, target)));
  }

  static String verdictOf(Element target) {
    var type = target instanceof TypeElement own ? own : (TypeElement) target.getEnclosingElement();
    if (type.getNestingKind() == NestingKind.LOCAL || type.getNestingKind() == NestingKind.ANONYMOUS) return "local";
    return type == target ? "class" : type.getKind().isInterface() ? "interface member" : "method";
  }

  /** The public trees do not say where a name stands, so it is searched for after the modifiers. */
  static long nameOffset(TreePath home, Element target) {
    var unit = home.getCompilationUnit();
    var positions = trees.getSourcePositions();
    var modifiers = home.getLeaf() instanceof MethodTree method ? method.getModifiers() : ((ClassTree) home.getLeaf()).getModifiers();
    var start = Math.max(positions.getStartPosition(unit, home.getLeaf()), positions.getEndPosition(unit, modifiers));
    try {
      var pattern = "(?<![\\w$])" + Pattern.quote(target.getSimpleName().toString()) + (target instanceof TypeElement ? "(?![\\w$])" : "\\s*\\(");
      var matcher = Pattern.compile(pattern).matcher(unit.getSourceFile().getCharContent(true));
      return matcher.find((int) start) ? matcher.start() : start;
    } catch (java.io.IOException error) {
      throw new java.io.UncheckedIOException(error);
    }
  }

  static String place(CompilationUnitTree unit, long offset) {
    return unit.getSourceFile().getName() + "\t" + unit.getLineMap().getLineNumber(offset);
  }
}
