package org.rdmascope.gui.shell;

import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.transform.Transform;

/** Two opposed arrows under a lens. */
final class Logo {
    private Logo() {}

    static Node node() {
        Rectangle tile = new Rectangle(64, 64, Color.web("#0969da"));
        tile.setArcWidth(26);
        tile.setArcHeight(26);
        SVGPath drawing = new SVGPath();
        drawing.setContent("M29 11a18 18 0 1 0 0.01 0M42.5 42.5L53 53M20 24.5h18l-4.5 -4.5M38 33.5h-18l4.5 4.5");
        drawing.setFill(null);
        drawing.setStroke(Color.WHITE);
        drawing.setStrokeWidth(3.5);
        drawing.setStrokeLineCap(StrokeLineCap.ROUND);
        drawing.setStrokeLineJoin(StrokeLineJoin.ROUND);
        return new Group(tile, drawing);
    }

    static Image image(int size) {
        SnapshotParameters clear = new SnapshotParameters();
        clear.setFill(Color.TRANSPARENT);
        clear.setTransform(Transform.scale(size / 64.0, size / 64.0));
        // A snapshot's pixels are the renderer's, and an icon needs its own.
        Image snapshot = node().snapshot(clear, null);
        return new WritableImage(snapshot.getPixelReader(), size, size);
    }
}
