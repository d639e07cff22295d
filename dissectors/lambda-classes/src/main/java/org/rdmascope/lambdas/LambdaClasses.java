package org.rdmascope.lambdas;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites a folder of classes in place. A second run changes nothing, and serializable lambdas stay as they are. */
public final class LambdaClasses {
    private static final String MARK = "$$Lambda";

    private final Path folder;
    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Set<ClassNode> changed = new LinkedHashSet<>();

    private LambdaClasses(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException {
        new LambdaClasses(Path.of(arguments[0])).rewrite();
    }

    private void rewrite() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".class")).toList();
        }
        for (Path file : files) {
            ClassNode type = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(type, 0);
            classes.put(type.name, type);
        }
        for (ClassNode type : classes.values()) {
            if (type.name.contains(MARK) && !isInItsNest(type)) {
                Files.delete(fileOf(type.name));
            }
        }
        for (ClassNode type : classes.values()) {
            replaceLambdas(type);
        }
        for (ClassNode type : changed) {
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            Files.write(fileOf(type.name), writer.toByteArray());
        }
    }

    /** False for what an earlier run made of a class that has been compiled again since. */
    private boolean isInItsNest(ClassNode lambda) {
        ClassNode host = classes.get(lambda.nestHostClass);
        return host != null && host.nestMembers != null && host.nestMembers.contains(lambda.name);
    }

    private void replaceLambdas(ClassNode type) throws IOException {
        int count = 0;
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")) {
                    // As a member of the nest, it may call the private method that holds the lambda's body.
                    ClassNode host =
                            type.nestHostClass == null ? type : Objects.requireNonNull(classes.get(type.nestHostClass));
                    String name = type.name + MARK + count++;
                    LambdaClass lambda = new LambdaClass(name, site);
                    Files.write(fileOf(name), lambda.bytesIn(host));
                    host.visitNestMember(name);
                    method.instructions.set(site, lambda.callOfFactory());
                    changed.add(type);
                    changed.add(host);
                }
            }
        }
    }

    private Path fileOf(String name) {
        return folder.resolve(name + ".class");
    }
}
