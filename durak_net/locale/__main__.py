"""`python -m durak_net.locale` updates and compiles the catalogues, and lists what they lack."""

import sys

from durak_net.locale import catalogues


def main() -> int:
    template = catalogues.extract()
    status = 0
    for language in catalogues.TRANSLATED:
        catalogue = catalogues.read(language)
        # A reworded message keeps its old translation, marked fuzzy until somebody checks it.
        catalogue.update(template)
        catalogue.obsolete.clear()
        catalogues.write(language, catalogue)
        problems = list(catalogues.problems(catalogue, template))
        for problem in problems:
            print(f"{language}: {problem}")
        print(f"{language}: {len(catalogue)} messages, {len(problems)} to do")
        status |= bool(problems)
    return status


if __name__ == "__main__":
    sys.exit(main())
