package org.rdmascope.grammar.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.grammar.stream.MessageStream;
import org.rdmascope.source.TemporaryFolder;
import org.rdmascope.source.file.FileErrors;

/** The classes of each grammar that was compiled, in a file that is named after all that went into them. */
public final class GrammarCache {
    private final Path folder;
    private final Consumer<String> notices;

    public GrammarCache(Path folder, Consumer<String> notices) {
        this.folder = folder;
        this.notices = notices;
    }

    public static Path standardFolder() {
        // Java's own idea of the home ignores HOME, and is "?" for a user with no account.
        Path base = Stream.concat(
                        KaitaiCompiler.foldersOf("XDG_CACHE_HOME").stream(),
                        KaitaiCompiler.foldersOf("HOME").stream().map(home -> home.resolve(".cache")))
                .findFirst()
                .orElse(Path.of(System.getProperty("user.home"), ".cache"));
        return base.resolve("rdmascope").resolve("grammars");
    }

    public ClassLoader classesOf(Sources sources, KaitaiCompiler compiler) throws IOException {
        Path work = makeWorkFolder();
        try {
            UserPrincipal user = Files.getOwner(work);
            Path entry = folder.resolve(keyOf(sources) + ".classes");
            boolean isUsable = prepare(user);
            Map<String, byte[]> classes = isUsable ? read(entry, user) : null;
            if (classes == null) {
                classes = Javac.compile(Javac.find(), compiler.translate(sources, work), sources, work);
                if (isUsable) {
                    write(entry, classes);
                }
            }
            return new Loader(classes);
        } finally {
            try (Stream<Path> files = Files.walk(work)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static Path makeWorkFolder() throws IOException {
        try {
            return Files.createTempDirectory(TemporaryFolder.path().toAbsolutePath(), "rdmascope-grammar-");
        } catch (IOException e) {
            throw FileErrors.cannotWrite(TemporaryFolder.path(), e);
        }
    }

    private static String keyOf(Sources sources) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes((KaitaiCompiler.VERSION + " " + Runtime.version().feature()).getBytes(UTF_8));
        // Our version, as far as it shapes the classes.
        for (Class<?> ours :
                List.of(KaitaiCompiler.class, Repairs.class, Probes.class, JavaNames.class, MessageStream.class)) {
            try (InputStream code = Objects.requireNonNull(ours.getResourceAsStream(ours.getSimpleName() + ".class"))) {
                code.transferTo(all);
            }
        }
        sources.files().forEach(file -> all.writeBytes((file.text().length() + " " + file.text()).getBytes(UTF_8)));
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(all.toByteArray()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private boolean prepare(UserPrincipal user) {
        if (!folder.isAbsolute()) {
            return unused("there is no home folder");
        }
        try {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            return isPrivate(folder, user) || unused("others can write to it");
        } catch (IOException e) {
            return unused(e instanceof FileAlreadyExistsException ? "it is not a folder" : FileErrors.reason(e));
        }
    }

    private boolean unused(String reason) {
        notices.accept("the grammar is compiled for every run, since " + folder + " cannot keep it: " + reason);
        return false;
    }

    private static boolean isPrivate(Path path, UserPrincipal user) throws IOException {
        PosixFileAttributes found = Files.readAttributes(path, PosixFileAttributes.class);
        return found.owner().equals(user)
                && !found.permissions().contains(PosixFilePermission.GROUP_WRITE)
                && !found.permissions().contains(PosixFilePermission.OTHERS_WRITE);
    }

    /** Null if it is missing, damaged or not to be trusted. */
    private static @Nullable Map<String, byte[]> read(Path entry, UserPrincipal user) {
        try (InputStream file = Files.newInputStream(entry)) {
            if (!isPrivate(entry, user)) {
                return null;
            }
            // Reading to the end first checks the CRC.
            DataInputStream in =
                    new DataInputStream(new ByteArrayInputStream(new GZIPInputStream(file).readAllBytes()));
            Map<String, byte[]> classes = new HashMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                classes.put(in.readUTF(), in.readNBytes(in.readInt()));
            }
            return classes;
        } catch (IOException e) {
            return null;
        }
    }

    /** Whole or not at all. Two runs at once write the same thing, so either may win. */
    private void write(Path entry, Map<String, byte[]> classes) {
        try {
            Path draft = Files.createTempFile(folder, "draft-", "");
            try {
                try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(draft)))) {
                    out.writeInt(classes.size());
                    for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                        out.writeUTF(each.getKey());
                        out.writeInt(each.getValue().length);
                        out.write(each.getValue());
                    }
                }
                Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            unused(FileErrors.reason(e));
        }
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(GrammarCache.class.getClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, code, 0, code.length);
        }
    }
}
