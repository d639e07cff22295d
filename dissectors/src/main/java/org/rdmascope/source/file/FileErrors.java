package org.rdmascope.source.file;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The cause of a failed file operation, in a few words and without the file's name. */
public final class FileErrors {
    private FileErrors() {}

    public static IOException cannotWrite(Path file, IOException cause) {
        return new IOException("cannot write " + file + ": " + reason(cause), cause);
    }

    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
    }
}
