package org.rdmascope.lambdas;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that {@link java.lang.invoke.LambdaMetafactory} would make for one call site. */
final class LambdaClass {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final String FACTORY = "of";
    private static final String ONLY = "ONLY";

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final Type self;
    private final InvokeDynamicInsnNode site;
    private final Type[] captured;
    private final Method constructor;

    LambdaClass(String name, InvokeDynamicInsnNode site) {
        this.site = site;
        self = Type.getObjectType(name);
        captured = Type.getArgumentTypes(site.desc);
        constructor = new Method("<init>", Type.VOID_TYPE, captured);
    }

    MethodInsnNode callOfFactory() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, self.getInternalName(), FACTORY, site.desc, false);
    }

    byte[] bytesIn(ClassNode nestHost) {
        String[] implemented = {Type.getReturnType(site.desc).getInternalName()};
        writer.visit(
                nestHost.version,
                Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_SUPER,
                self.getInternalName(),
                null,
                OBJECT.getInternalName(),
                implemented);
        writer.visitNestHost(nestHost.name);
        writeConstructor();
        writeFactory();
        writeCall((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
        return writer.toByteArray();
    }

    private GeneratorAdapter begin(int access, Method method) {
        return new GeneratorAdapter(access, method, null, null, writer);
    }

    private static void end(GeneratorAdapter code) {
        code.returnValue();
        code.endMethod();
    }

    private void writeConstructor() {
        GeneratorAdapter code = begin(Opcodes.ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            writer.visitField(
                            Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL,
                            "captured" + i,
                            captured[i].getDescriptor(),
                            null,
                            null)
                    .visitEnd();
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "captured" + i, captured[i]);
        }
        end(code);
    }

    /** A lambda that captures nothing has one instance. */
    private void writeFactory() {
        GeneratorAdapter factory = begin(Opcodes.ACC_STATIC, new Method(FACTORY, site.desc));
        if (captured.length > 0) {
            construct(factory);
        } else {
            writer.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, ONLY, self.getDescriptor(), null, null)
                    .visitEnd();
            factory.getStatic(self, ONLY, self);
            GeneratorAdapter once = begin(Opcodes.ACC_STATIC, Method.getMethod("void <clinit>()"));
            construct(once);
            once.putStatic(self, ONLY, self);
            end(once);
        }
        end(factory);
    }

    private void construct(GeneratorAdapter code) {
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
    }

    /** {@code erased} is the interface's method, and {@code exact} the same with the types that its generics have here. */
    private void writeCall(Type erased, Handle body, Type exact) {
        GeneratorAdapter code = begin(Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        Type owner = Type.getObjectType(body.getOwner());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        boolean constructs = body.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        if (constructs) {
            code.newInstance(owner);
            code.dup();
        } else if (body.getTag() != Opcodes.H_INVOKESTATIC) {
            wanted.add(0, owner);
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, "captured" + i, captured[i]);
        }
        for (int i = 0; i < erased.getArgumentCount(); i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], exact.getArgumentTypes()[i]);
            convert(code, exact.getArgumentTypes()[i], wanted.get(captured.length + i));
        }
        int invocation = body.getTag() == Opcodes.H_INVOKESTATIC
                ? Opcodes.INVOKESTATIC
                : constructs
                        ? Opcodes.INVOKESPECIAL
                        : body.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        code.visitMethodInsn(invocation, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, constructs ? owner : Type.getReturnType(body.getDesc()), erased.getReturnType());
        }
        end(code);
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (!isPrimitive(to)) {
            code.checkCast(to);
        } else if (from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else {
            code.unbox(to);
        }
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }
}
