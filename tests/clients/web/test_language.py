async def test_a_count_chooses_its_plural_form(script):
    body = """return ["en", "nb"].map((language) => {
          setLanguage(language);
          return [0, 1, 2].map((count) => t("player.boards", { count, boards: 7 }));
        });"""
    english, norwegian = await script("/lib/language.js", "setLanguage, t", body)
    assert (english, norwegian) == (["Boards 7", "Board 7", "Boards 7"], ["Spill 7"] * 3)
