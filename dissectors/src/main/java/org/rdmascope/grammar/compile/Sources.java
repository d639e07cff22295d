package org.rdmascope.grammar.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A grammar and all that it imports.
 *
 * @param roots where an import that begins with a slash is looked for
 */
public record Sources(List<KsyFile> files, List<Path> roots) {
    public static Sources read(Path grammar) throws IOException {
        List<Path> roots = new ArrayList<>(List.of(grammar.resolveSibling("")));
        roots.addAll(KaitaiCompiler.foldersOf("KSPATH"));
        List<KsyFile> files = new ArrayList<>(List.of(new KsyFile(grammar)));
        for (int i = 0; i < files.size(); i++) {
            KsyFile file = files.get(i);
            check(file.spec());
            for (Spec imported : file.spec().get("meta").get("imports").children()) {
                Path path = find(imported, file, roots);
                if (files.stream().noneMatch(known -> whole(known.path()).equals(whole(path)))) {
                    files.add(new KsyFile(path));
                }
            }
        }
        return new Sources(files, roots);
    }

    private static void check(Spec top) throws IOException {
        if (top.get("meta").get("id").text().isEmpty()) {
            throw top.get("meta").error("a grammar needs a meta section with an id");
        }
        for (Spec member : top.allMembers().toList()) {
            if (member.has("process")
                    && !member.get("process").text().matches("(?s)\\s*(zlib|(xor|rol|ror)\\s*\\(.*)\\s*")) {
                throw member.get("process")
                        .error("process may be xor, rol, ror or zlib; any other needs Java code, which is not loaded");
            }
        }
    }

    private static Path find(Spec imported, KsyFile from, List<Path> roots) throws IOException {
        String name = imported.text() + ".ksy";
        if (name.chars().anyMatch(Character::isISOControl)) {
            throw imported.error("this is not the name of a file");
        }
        List<Path> places = name.startsWith("/")
                ? roots.stream().map(root -> root.resolve(name.substring(1))).toList()
                : List.of(from.path().resolveSibling(name));
        return places.stream()
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> imported.error("there is no " + places.get(0) + " to import"
                        + (name.startsWith("/") ? ", and no folder of KSPATH has it" : "")));
    }

    private static Path whole(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** Where a file or folder goes in a copy of the sources, which keeps the ways between them. */
    static Path copyOf(Path path, Path folder) {
        return folder.resolve(whole(path).getRoot().relativize(whole(path)));
    }

    public Spec root() {
        return files.get(0).spec();
    }

    public String id() {
        return root().get("meta").get("id").text();
    }
}
