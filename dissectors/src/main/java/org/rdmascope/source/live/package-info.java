/**
 * Live capture, for any front end. One thread takes packets from a source and writes them to a private, bounded spool
 * (a device's packets come to it from a {@code DumpLoop}); the engine follows the spool on the caller's thread, so slow analysis shows as lag and not as loss.
 *
 * <pre>{@code
 * Devices devices = Devices.system();
 * List<Device> all = devices.list();          // devices.packets(device), sampled twice, is its activity
 * Device device = devices.find("mlx5_0:2");   // show device.warning(), if it has one
 * Source source = Source.device(device, DeviceSettings.DEFAULT.withFilter("udp port 4791"));
 * // or Source.command(CommandWords.split("ssh host tcpdump -U -w -")), .stream(...), .pipe(...), .growingFile(...)
 *
 * try (LiveCapture capture = LiveCapture.start(source, Plan.UNLIMITED)) {
 *     capture.analyse(engine, now -> repaint());   // blocks until the capture ends, and finishes the engine
 * }
 * // From any thread: capture.status().describe() for a status bar, capture.stop() to end it.
 * }</pre>
 *
 * <ul>
 *   <li>Every failure is an {@link java.io.IOException} whose message is for the user. {@code start} throws if the
 *       source cannot be opened. {@code analyse} throws after the engine has had every packet and has finished.
 *   <li>The spool forgets what the engine has read. To browse packets, give the engine a {@code PacketStore} made with
 *       no file, and bound it with {@link org.rdmascope.source.live.Plan#withBytes}. When saving from it, pass {@code
 *       status().drops()} to the writer.
 *   <li>A {@link org.rdmascope.source.live.Plan} says when to stop, and names a file or a ring of files to save to.
 *   <li>A {@link org.rdmascope.source.live.Source} can be started again, which is a restart; only a stream cannot.
 *   <li>{@link org.rdmascope.store.recorder.FlightRecorder} saves the packets around a finding.
 *   <li>{@link org.rdmascope.taps.CaptureSet} reads several files, such as a ring's, as one capture.
 * </ul>
 *
 * <p>pcap4j and JNA are loaded only when devices are listed or opened.
 */
package org.rdmascope.source.live;
