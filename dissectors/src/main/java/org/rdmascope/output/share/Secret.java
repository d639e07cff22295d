package org.rdmascope.output.share;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The key from which every pseudonym follows. Whoever lacks it can neither undo a replacement nor test a guess. */
public final class Secret {
    public static final int MIN_BYTES = 16;
    public static final int MAX_BYTES = 4096;
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    /** Copies made with the same key have the same pseudonyms. */
    public Secret(byte[] key) {
        if (key.length < MIN_BYTES) {
            throw new IllegalArgumentException("a key needs at least " + MIN_BYTES + " bytes");
        }
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has " + ALGORITHM, e);
        }
    }

    public static Secret random() {
        byte[] key = new byte[2 * MIN_BYTES];
        new SecureRandom().nextBytes(key);
        return new Secret(key);
    }

    /** 32 bytes that only these arguments give. */
    byte[] hash(String purpose, int step, byte[] bytes, int length) {
        mac.update((purpose + " " + step + " ").getBytes(StandardCharsets.US_ASCII));
        mac.update(bytes, 0, length);
        return mac.doFinal();
    }

    int below(int bound, String purpose, int step, byte[] bytes) {
        return Math.floorMod(
                ByteBuffer.wrap(hash(purpose, step, bytes, bytes.length)).getLong(), bound);
    }
}
