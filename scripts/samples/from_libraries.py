"""Samples that Python libraries write. Each function writes one file.

Libraries are imported on use, so remaking one sample needs only its own.
"""

import datetime
import json
import mailbox
import pickle
import plistlib
import zipfile
from email.message import EmailMessage
from importlib import import_module as load
from pathlib import Path
from typing import Any


def docx(out: Path) -> None:
    document = load("docx").Document()
    document.add_paragraph("A sample.")
    document.save(str(out))


def pptx(out: Path) -> None:
    deck = load("pptx").Presentation()
    for _ in range(30):
        deck.slides.add_slide(deck.slide_layouts[0])
    deck.save(str(out))


def openpyxl(out: Path) -> None:
    book = load("openpyxl").Workbook()
    for number in range(5000):
        book.active.append([number, number * number])
    book.save(out)


def xlsxwriter(out: Path) -> None:
    with load("xlsxwriter").Workbook(str(out)) as book:
        book.add_worksheet().write(0, 0, 1)


def xltm(out: Path) -> None:
    openpyxl = load("openpyxl")
    plain = out.with_name("plain.xlsx")
    openpyxl.Workbook().save(plain)
    book = openpyxl.load_workbook(plain, keep_vba=True)
    book.template = True
    book.save(out)


def encrypted_xlsx(out: Path) -> None:
    plain = out.with_name("plain.xlsx")
    xlsxwriter(plain)
    with plain.open("rb") as source, out.open("wb") as file:
        load("msoffcrypto.format.ooxml").OOXMLFile(source).encrypt("sample", file)


def xlsb(out: Path, rows: int = 5000) -> None:
    with load("pyxlsbwriter").XlsbWriter(str(out)) as book:
        book.add_sheet("Sheet")
        book.write_sheet([[number, number * number] for number in range(rows)])


def small_xlsb(out: Path) -> None:
    xlsb(out, rows=2)


def odf_chart(out: Path) -> None:
    load("odf.opendocument").OpenDocumentChart().save(str(out))


def odf_master(out: Path) -> None:
    load("odf.opendocument").OpenDocumentTextMaster().save(str(out))


def xls(out: Path) -> None:
    book = load("xlwt").Workbook()
    book.add_sheet("Sheet").write(0, 0, 1)
    book.save(str(out))


def kmz(out: Path) -> None:
    load("simplekml").Kml().savekmz(str(out))


def three_mf(out: Path) -> None:
    model = load("lib3mf").get_wrapper().CreateModel()
    model.QueryWriter("3mf").WriteToFile(str(out))


def empty_zip(out: Path) -> None:
    zipfile.ZipFile(out, "w").close()


def openraster(out: Path) -> None:
    project = load("pyora").Project.new(8, 8)
    project.add_layer(load("PIL.Image").new("RGBA", (8, 8)), "layer")
    project.save(str(out))


def heic(out: Path) -> None:
    load("pillow_heif").from_pillow(load("PIL.Image").new("RGB", (64, 64))).save(out)


def _font(outlines: str) -> Any:
    """A font with one empty glyph and `glyf` or `cff` outlines."""
    builder = load("fontTools.fontBuilder").FontBuilder(1000, isTTF=outlines == "glyf")
    builder.setupGlyphOrder([".notdef"])
    builder.setupCharacterMap({})
    if outlines == "glyf":
        pen = load("fontTools.pens.ttGlyphPen").TTGlyphPen(None)
        builder.setupGlyf({".notdef": pen.glyph()})
    else:
        pen = load("fontTools.pens.t2CharStringPen").T2CharStringPen(500, None)
        builder.setupCFF("Sample", {}, {".notdef": pen.getCharString()}, {})
    builder.setupHorizontalMetrics({".notdef": (500, 0)})
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Sample", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return builder.font


def ttf(out: Path) -> None:
    _font("glyf").save(out)


def apple_ttf(out: Path) -> None:
    font = _font("glyf")
    font.sfntVersion = "true"
    font.save(out)


def otf(out: Path) -> None:
    _font("cff").save(out)


def ttc(out: Path) -> None:
    collection = load("fontTools.ttLib").TTCollection()
    collection.fonts = [_font("glyf"), _font("cff")]
    collection.save(str(out))


def woff(out: Path) -> None:
    font = _font("cff")
    font.flavor = out.suffix[1:]
    font.save(out)


def snappy(out: Path) -> None:
    out.write_bytes(load("snappy").StreamCompressor().add_chunk(b"A sample."))


def lzfse(out: Path) -> None:
    out.write_bytes(load("liblzfse").compress(b"A sample. " * 500))


def warc(out: Path) -> None:
    with out.open("wb") as file:
        writer = load("warcio").WARCWriter(file, gzip=False)
        writer.write_record(writer.create_warcinfo_record(out.name, {"a": "b"}))


def torrent(out: Path) -> None:
    """The name says which key comes first."""
    first: dict[str, dict[str, object]] = {
        "plain": {},
        "comment": {"comment": "Sample"},
        "creator": {"created_by": "torf"},
        "date": {"creation_date": 1},
    }
    keys = {"created_by": None} | first[out.stem]
    made = load("torf").Torrent(out.with_name("notes.txt"), **keys)
    made.generate()
    made.write(out)


def crx(out: Path) -> None:
    creator = load("crx3.creator")
    source, key = out.with_suffix(".d"), out.with_suffix(".key")
    source.mkdir()
    (source / "manifest.json").write_text("{}")
    creator.create_private_key_file(str(key))
    creator.create_crx_file(str(source), str(key), str(out))


def shortcut(out: Path) -> None:
    load("pylnk3").for_file("C:\\notes.txt", str(out))


def _table() -> Any:
    return load("pyarrow").table({"a": [1, 2, 3]})


def parquet(out: Path) -> None:
    load("pyarrow.parquet").write_table(_table(), out)


def arrow(out: Path) -> None:
    table = _table()
    with load("pyarrow.ipc").new_file(str(out), table.schema) as writer:
        writer.write_table(table)


def avro(out: Path) -> None:
    with out.open("wb") as file:
        load("fastavro").writer(file, {"type": "int"}, [1, 2, 3])


def bplist(out: Path) -> None:
    out.write_bytes(plistlib.dumps({"a": 1}, fmt=plistlib.FMT_BINARY))


def icc(out: Path) -> None:
    cms = load("PIL.ImageCms")
    out.write_bytes(cms.ImageCmsProfile(cms.createProfile("sRGB")).tobytes())


def big_endian_pcap(out: Path) -> None:
    with load("scapy.utils").RawPcapWriter(str(out), linktype=1, endianness=">") as w:
        w.write(bytes(60))


def hdf5(out: Path) -> None:
    with load("h5py").File(out, "w") as file:
        file["a"] = [1, 2, 3]


def hdf5_user_block(out: Path) -> None:
    size = int(out.stem.removeprefix("block-"))
    load("h5py").File(out, "w", userblock_size=size).close()


def netcdf(out: Path) -> None:
    with load("scipy.io").netcdf_file(str(out), "w") as file:
        file.createDimension("a", 3)


def npy(out: Path) -> None:
    load("numpy").save(out, [1, 2, 3])


def npz(out: Path) -> None:
    load("numpy").savez(out, a=[1, 2, 3])


def onnx(out: Path) -> None:
    helper = load("onnx.helper")
    x, y = (helper.make_tensor_value_info(name, 1, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "a", [x], [y])
    load("onnx").save(helper.make_model(graph), out)


def safetensors(out: Path) -> None:
    load("safetensors.numpy").save_file({"a": load("numpy").zeros(3)}, out)


def pytorch(out: Path) -> None:
    torch, is_zip = load("torch"), out.stem != "legacy"
    torch.save({"a": torch.zeros(3)}, out, _use_new_zipfile_serialization=is_zip)


def dng(out: Path) -> None:
    tags, tag = load("pidng.core").DNGTags(), load("pidng.core").Tag
    for key in tag.ImageWidth, tag.ImageLength, tag.BitsPerSample:
        tags.set(key, 16)
    writer = load("pidng.core").RAW2DNG()
    writer.options(tags, path=str(out.parent))
    writer.convert(load("numpy").zeros((16, 16), "uint16"), filename=out.name)


def pickled(out: Path) -> None:
    """The name gives the kind of value and the protocol."""
    values = {"dict": {"a": 1}, "tuple": (1, 2), "date": datetime.date(2000, 1, 1)}
    kind, protocol = out.stem.split("-")
    out.write_bytes(pickle.dumps(values[kind], int(protocol)))


def matlab(out: Path) -> None:
    load("scipy.io").savemat(out, {"a": [1, 2, 3]})


def _frame() -> Any:
    return load("pandas").DataFrame({"a": [1.0, 2.0, 3.0], "b": ["x", "y", "z"]})


def data_frame(out: Path) -> None:
    match out.suffix:
        case ".jsonl":
            _frame().to_json(out, orient="records", lines=True)
        case ".xml":
            _frame().to_xml(out, xml_declaration=False)
        case _:
            _frame().to_csv(out, sep="\t" if out.suffix == ".tsv" else ",")


def spss(out: Path) -> None:
    load("pyreadstat").write_sav(_frame(), str(out))


def spss_portable(out: Path) -> None:
    load("pyreadstat").write_por(_frame(), str(out))


def sas_transport(out: Path) -> None:
    load("pyreadstat").write_xport(_frame(), str(out), file_format_version=5)


def stata(out: Path) -> None:
    _frame().to_stata(out, version=118)


def stata_binary(out: Path) -> None:
    _frame().to_stata(out, version=114)


def dicom(out: Path, preamble: bytes = b"") -> None:
    pydicom = load("pydicom")
    data = pydicom.Dataset()
    data.preamble = preamble.ljust(128, b"\0")
    data.SOPClassUID = pydicom.uid.SecondaryCaptureImageStorage
    data.SOPInstanceUID = "2.25.1"
    data.save_as(out, implicit_vr=True, little_endian=True, enforce_file_format=True)


def dicom_tiff(out: Path) -> None:
    dicom(out, b"II*\0\x08\0\0\0")


def nifti(out: Path, version: int = 1, order: str = "<") -> None:
    numpy, kind = load("numpy"), getattr(load("nibabel"), f"Nifti{version}Image")
    header = kind.header_class(endianness=order)
    kind(numpy.zeros((2, 2, 2)), numpy.eye(4), header).to_filename(out)


def nifti_big_endian(out: Path) -> None:
    nifti(out, order=">")


def nifti_2(out: Path) -> None:
    nifti(out, version=2)


def _sequence(out: Path, letters: str, molecule: str, layout: str) -> None:
    record = load("Bio.SeqRecord").SeqRecord(load("Bio.Seq").Seq(letters), "a", "a")
    record.annotations["molecule_type"] = molecule
    load("Bio.SeqIO").write(record, out, layout)


def protein(out: Path) -> None:
    _sequence(out, "ACDEFGHIKLMNPQRSTVWY", "protein", "fasta")


def genbank(out: Path) -> None:
    _sequence(out, "GATTACA", "DNA", "genbank")


def usdc(out: Path) -> None:
    load("pxr.Usd").Stage.CreateNew(str(out)).Save()


def usdz(out: Path) -> None:
    source = out.with_name("inner.usdc")
    usdc(source)
    load("pxr.UsdUtils").CreateNewUsdzPackage(str(source), str(out))


def shapefile(out: Path) -> None:
    with load("shapefile").Writer(str(out)) as writer:
        writer.field("name", "C")
        writer.point(1, 2)
        writer.record("a")


def geopackage(out: Path) -> None:
    source = out.with_name("point.shp")
    shapefile(source)
    raw = load("pyogrio.raw")
    meta, _, geometry, fields = raw.read(source)
    raw.write(out, geometry, fields, meta["fields"], geometry_type="Point", crs="WGS84")


def las(out: Path) -> None:
    load("laspy").create().write(str(out))


def keepass(out: Path) -> None:
    load("pykeepass").create_database(str(out), password="sample")


def midi(out: Path) -> None:
    file = load("mido").MidiFile()
    file.add_track()
    file.save(out)


def calendar(out: Path) -> None:
    events = load("icalendar").Calendar()
    events.add("version", "2.0")
    out.write_bytes(events.to_ical())


def vcard(out: Path) -> None:
    card = load("vobject").vCard()
    card.add("fn").value = "Sample"
    out.write_bytes(card.serialize().encode())


_SETTINGS = {"sample": {"words": "A few words", "numbers": [1, 2, 3], "on": True}}


def json_value(out: Path) -> None:
    out.write_text(json.dumps(_SETTINGS, indent=2))


def toml(out: Path) -> None:
    out.write_text(load("tomli_w").dumps(_SETTINGS))


def yaml(out: Path) -> None:
    out.write_text(load("yaml").dump(_SETTINGS))


def yaml_directive(out: Path) -> None:
    out.write_text(load("yaml").dump(_SETTINGS, version=(1, 1)))


def _message() -> EmailMessage:
    message = EmailMessage()
    message["From"], message["To"] = "a@example.org", "b@example.org"
    message.set_content("A few words.")
    return message


def mail(out: Path) -> None:
    out.write_bytes(_message().as_bytes())


def mbox(out: Path) -> None:
    box = mailbox.mbox(out)
    box.add(_message())
    box.close()


def feed(out: Path) -> None:
    made = load("feedgen.feed").FeedGenerator()
    made.id("https://example.org/")
    made.link(href="https://example.org/")
    made.title("Sample")
    made.description("A few words.")
    (made.atom_file if out.suffix == ".atom" else made.rss_file)(str(out))


def rdf(out: Path) -> None:
    rdflib = load("rdflib")
    graph = rdflib.Graph()
    graph.add((rdflib.URIRef("urn:a"), rdflib.DC.title, rdflib.Literal("Sample")))
    layout = rdflib.util.guess_format(out.name)
    graph.serialize(out, layout, auto_compact=True)


def chess(out: Path) -> None:
    out.write_text(str(load("chess.pgn").Game()))
