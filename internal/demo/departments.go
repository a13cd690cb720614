package demo

type department struct{ code, name, topics string }

var departments = []department{
	{"ANTHRO", "Anthropology", "Social Anthropology, Archaeology, Human Origins, Ethnography, Medical Anthropology, Material Culture"},
	{"ARTHIST", "History of Art", "Ancient Art, Renaissance Art, Modern Architecture, Photography, Islamic Art, Museum Studies"},
	{"ASTRON", "Astronomy", "Planetary Science, Stellar Physics, Cosmology, Galaxies, Radio Astronomy, Exoplanets"},
	{"BIO", "Biology", "Cell Biology, Genetics, Ecology, Evolution, Microbiology, Immunology"},
	{"CHEM", "Chemistry", "Organic Chemistry, Inorganic Chemistry, Physical Chemistry, Biochemistry, Spectroscopy, Catalysis"},
	{"CLASSIC", "Classics", "Latin, Ancient Greek, Roman History, Greek Tragedy, Mythology, Epigraphy"},
	{"COMPSCI", "Computer Science", "Computer Science, Algorithms, Operating Systems, Databases, Machine Learning, Distributed Systems"},
	{"EARTH", "Earth Sciences", "Geology, Oceanography, Climate Science, Seismology, Hydrology, Mineralogy"},
	{"ECON", "Economics", "Microeconomics, Macroeconomics, Econometrics, Game Theory, Public Finance, International Trade"},
	{"ENGLISH", "English", "Poetry, Shakespeare, American Literature, Fiction Writing, Literary Theory, Medieval Literature"},
	{"ENGSCI", "Engineering", "Circuits, Fluid Mechanics, Robotics, Materials Science, Signal Processing, Bioengineering"},
	{"FILM", "Film and Media", "World Cinema, Documentary, Screenwriting, Animation, Sound Design, Media Theory"},
	{"GOV", "Government", "Comparative Politics, Political Theory, International Relations, Public Policy, Constitutional Law, Elections"},
	{"HIST", "History", "World History, Medieval Europe, Modern China, African History, Latin American History, Economic History"},
	{"LING", "Linguistics", "Phonology, Syntax, Semantics, Language Change, Sociolinguistics, Language Acquisition"},
	{"MATH", "Mathematics", "Calculus, Linear Algebra, Real Analysis, Number Theory, Topology, Combinatorics"},
	{"MUSIC", "Music", "Music Theory, Composition, Jazz, Opera, Electronic Music, Conducting"},
	{"NEURO", "Neuroscience", "Neurobiology, Perception, Memory, Neural Computation, Brain Imaging, Motor Control"},
	{"PHIL", "Philosophy", "Ethics, Logic, Metaphysics, Epistemology, Philosophy of Mind, Aesthetics"},
	{"PHYSICS", "Physics", "Mechanics, Electromagnetism, Quantum Mechanics, Thermodynamics, Optics, Relativity"},
	{"PSY", "Psychology", "Cognitive Psychology, Social Psychology, Child Development, Psychopathology, Decision Making, Personality"},
	{"PUBHLTH", "Public Health", "Epidemiology, Global Health, Nutrition, Health Policy, Biostatistics, Environmental Health"},
	{"ROMLANG", "Romance Languages", "French, Spanish, Italian, Portuguese, Québécois Literature, Translation"},
	{"SOCIOL", "Sociology", "Social Theory, Urban Sociology, Inequality, Demography, Social Networks, Migration"},
	{"STAT", "Statistics", "Probability, Statistical Inference, Regression, Bayesian Analysis, Time Series, Experimental Design"},
}
