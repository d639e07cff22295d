package org.rdmascope.output.report;

import java.util.LinkedHashMap;
import java.util.Map;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.output.stats.HostMatrix;
import org.rdmascope.output.stats.TrafficSummary;

/** The page's section on the traffic as a whole. */
final class HtmlTraffic {
    private static final int SLOW_FLOWS_DRAWN = 3;

    private HtmlTraffic() {}

    static void write(Html html, TrafficSummary traffic, CaptureResult capture) {
        html.element("h2", "Traffic").lines(TrafficStory.lines(traffic, Integer.MAX_VALUE));
        HostMatrix matrix = traffic.matrix(SvgMatrix.MOST_HOSTS);
        // The two directions between two hosts make no picture.
        if (matrix.cells().size() > 2) {
            SvgMatrix.draw(html, matrix, traffic.slowFlows());
        }
        Map<FlowId, SvgPlot.Curve> curves = new LinkedHashMap<>();
        traffic.slowFlows().stream()
                .limit(SLOW_FLOWS_DRAWN)
                .forEach(slow -> curves.put(
                        slow.id(), new SvgPlot.Curve(TrafficStory.name(slow.id()) + ", slow", slow.timeline(), true)));
        traffic.busiestFlows()
                .forEach(flow -> curves.putIfAbsent(
                        flow.id(), new SvgPlot.Curve(TrafficStory.name(flow.id()), flow.timeline(), false)));
        SvgPlot.drawFlows(
                html,
                traffic.slowFlows().isEmpty()
                        ? "The busiest flows over time"
                        : "The slow and the busiest flows over time",
                curves.values().stream()
                        .filter(curve -> curve.timeline().slices() > 0)
                        .toList(),
                capture);
    }
}
